"""The Statistics window."""

from datetime import date
from tkinter import ttk

from sweeper.game import Category
from sweeper.i18n import _
from sweeper.storage.history.scope import Scope, last_days
from sweeper.text.names import category_name
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import Chooser, chip_height, chips
from sweeper.ui.services.services import Services
from sweeper.ui.stats.games import GameList
from sweeper.ui.stats.history_window import HistoryWindow
from sweeper.ui.stats.losses import LossVerdicts
from sweeper.ui.stats.notice import Notice
from sweeper.ui.stats.overview import Overview, Report, report

_ALL_TIME = 0
# The solver's work would slow the first painting of the charts.
_JUDGE_AFTER_MS = 250


class Statistics(HistoryWindow):
    stretches = True
    padding = 14

    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services, category)
        self._days = _ALL_TIME
        self._listing = False
        self.report: Report | None = None
        self.verdicts = LossVerdicts(services.solver, services.home, self._judged)
        self.games = GameList(self, self.verdicts, self._judge)
        self.start_judging = Timer(self, self.verdicts.start)

    @property
    def scope(self) -> Scope:
        period = None if self._days == _ALL_TIME else last_days(self._days, date.today())
        return Scope(self.category, self.player, period)

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("Statistics"))
        top = ttk.Frame(body)
        top.pack(fill="x", pady=(0, px(10)))
        pages = {False: _("Overview"), True: _("History")}
        periods = {_ALL_TIME: _("All time"), 30: _("30 days"), 1: _("Today")}
        self.category_box: Chooser[Category] = Chooser(top, self.choose_category, width=21)
        self.category_box.pack(side="left")
        people = ttk.Frame(top)
        self.make_player_boxes(people, people)
        self.player_box.grid(row=0, column=0, sticky="ew")
        self.own_box.grid(row=0, column=1, padx=(px(8), 0))
        people.columnconfigure(0, weight=1)
        period_chips = chips(self.theme, top, periods, self._days, self._choose_period)
        page_chips = chips(self.theme, top, pages, self._listing, self._turn_to)
        page_chips.pack(side="right")
        period_chips.pack(side="right", padx=px(18))
        # Packed last, so that this is what gives way in a narrow window.
        people.pack(side="left", padx=(px(8), 0))
        # The charts set the width of the window, however many choices this row comes to hold.
        top["height"] = max(self.category_box.winfo_reqheight(), chip_height(page_chips))
        top.pack_propagate(False)
        self._sheet = ttk.Frame(body)
        self._sheet.pack(fill="both", expand=True)
        drills = self.services.navigator.show_drills
        self.overview = Overview(self.theme, self._sheet, self.verdicts, self.replay, drills)
        # The overview sets the size, and the list is laid over it, as wide as it may be.
        self.overview.pack(fill="both", expand=True)
        self._list_page: ttk.Frame | None = None
        self.notice = Notice(self.theme, self._sheet, self.services.navigator)
        self.first_focus = self.category_box
        self.minsize(
            min(px(860), self.winfo_screenwidth()), min(px(490), self.winfo_screenheight())
        )
        self.show_choices()
        self.show()

    def show_choices(self) -> None:
        super().show_choices()
        self.category_box.offer(self.categories(), category_name, self.category)

    def destroy(self) -> None:
        self.verdicts.expect(())
        super().destroy()

    def accept(self) -> None:
        if isinstance(chip := self.focus_lastfor(), ttk.Radiobutton):
            chip.invoke()

    def _choose_period(self, days: int) -> None:
        self._days = days
        self.load()

    def _turn_to(self, listing: bool) -> None:
        self._listing = listing
        self._judge()
        self.show()
        if listing:
            self.games.load()

    def load(self) -> None:
        scope = self.scope
        self.ask("report", lambda history: report(history, scope), self._loaded)
        if self._listing:
            self.games.load()

    def _loaded(self, found: Report) -> None:
        self.report = found
        self._judge()
        self.show()

    def _judge(self) -> None:
        """Work out the verdicts of the losses on the page that is shown."""
        recent = self.report.losses if self.report else []
        self.verdicts.expect(self.games.losses if self._listing else recent)
        self.start_judging.start(_JUDGE_AFTER_MS)

    def _judged(self, game_id: int) -> None:
        if self._listing:
            self.games.show_verdict(game_id)
        else:
            self.overview.losses.repaint()

    def show(self) -> None:
        words = self._why_empty()
        hidden = words or self.problem
        if self._listing and self._list_page is None:
            self._list_page = self.games.build(self._sheet)
        # What lies hidden is taken off the screen, or Tab would stop in it.
        if self._list_page and self._listing and not hidden:
            self._list_page.place(relwidth=1, relheight=1)
        elif self._list_page:
            self._list_page.place_forget()
        if self.report:
            self.overview.show(self.report)
        self.overview.allow_focus(not (hidden or self._listing))
        self.notice.cover(self._sheet, words, self.problem)

    def _why_empty(self) -> tuple[str, str] | None:
        if self.report is None or self.report.progress.results.letters:
            return None
        if self._days == _ALL_TIME:
            return _("No games yet"), _("Play a few, and your progress will show here.")
        return _("No games in this period"), _("Play one now, or look at all time.")
