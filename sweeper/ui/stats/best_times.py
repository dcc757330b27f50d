"""The Best Times window: the top ten of a difficulty or mode."""

from tkinter import ttk

from sweeper.i18n import _
from sweeper.storage.history import PLACES
from sweeper.storage.rows import Stored
from sweeper.storage.subject import Subject
from sweeper.text.names import best_title
from sweeper.ui.services.services import Services
from sweeper.ui.stats.columns import Column, ranking_columns
from sweeper.ui.stats.history_window import HistoryWindow
from sweeper.ui.stats.table import GameTable, Notice


class BestTimes(HistoryWindow):
    def __init__(self, services: Services, subject: Subject) -> None:
        super().__init__(services, subject)
        self._best: list[Stored] | None = None

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self._heading = ttk.Label(body, style="Large.TLabel")
        self._heading.pack(anchor="w")
        self.filters(body).pack(anchor="w", pady=px(12))
        # The frame holds the window's size steady while the columns change.
        frame = ttk.Frame(body)
        frame.pack(fill="both", expand=True)
        self.table = GameTable(self.theme, frame, self.replay, PLACES)
        frame.configure(width=px(600), height=self.table.winfo_reqheight())
        self.table.place(relwidth=1, relheight=1)
        self.notice = Notice(self.theme, frame)
        row = ttk.Frame(body)
        row.pack(fill="x", pady=(px(14), 0))
        ttk.Button(row, text=_("Statistics"), command=self._open_statistics).pack(side="left")
        self._actions = self.buttons(
            row,
            (_("Export…"), lambda: self.export(self.table.chosen)),
            (_("Watch Replay"), self.accept),
        )
        self._actions.pack(side="right")
        self.first_focus = self.table
        self.show()

    def accept(self) -> None:
        self.replay(self.table.chosen)

    def load(self) -> None:
        scope = self.scope
        self.ask("best", lambda history: history.best(scope), self._loaded)

    def _loaded(self, best: list[Stored]) -> None:
        if best != self._best:
            self.table.forget_choice()
        self._best = best
        self.show()

    def show(self) -> None:
        title = best_title(self.subject)
        self.title(title)
        self._heading["text"] = title
        best = [] if self.problem else self._best or []
        place = Column("place", "#", "", lambda game: str(best.index(game) + 1))
        columns = [place, *ranking_columns(self.subject)]
        self.table.fill(columns, best, lambda game: "strong" if game == best[0] else "")
        self.table.column("place", stretch=False)
        self.notice.cover(self.table, self.problem_text() or self._encouragement())
        for button in self._actions.winfo_children():
            button["state"] = "normal" if best else "disabled"

    def _encouragement(self) -> tuple[str, str] | None:
        if self._best != []:
            return None
        if self.subject.ranked_by == "time":
            return _("No best times yet"), _("Win a game without help, and it will stand here.")
        return _("No best scores yet"), _("Play a game to its end, and it will stand here.")

    def _open_statistics(self) -> None:
        self.services.navigator.show_statistics(self.subject)
