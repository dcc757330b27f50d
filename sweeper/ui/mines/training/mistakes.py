"""Practise My Mistakes: the position before each mistake of a game, and earlier missed ones."""

import threading
from datetime import datetime
from functools import partial
from itertools import takewhile
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _
from sweeper.mines.drills import Drill, Mistake, drill_of, mistakes_in
from sweeper.record import Record
from sweeper.storage.history import training
from sweeper.text.training import retry_summary
from sweeper.ui.kit import Paragraph, Timer, sizing, when_destroyed
from sweeper.ui.mines.training.quiz import Quiz
from sweeper.ui.services.services import Services

MAX_AFTER_A_GAME = 3
"""This many mistakes of earlier days are asked after those of a game."""

# Only a search that takes longer than this shows a window while it runs.
_PATIENCE_MS = 400


class MistakesWindow(Quiz):
    def __init__(self, services: Services, record: Record | None) -> None:
        """Without a Record only the mistakes that are due are asked. The window opens itself."""
        super().__init__(services)
        self.drills: list[Drill] | None = None
        """This is None while the mistakes are being looked for."""
        self.results: list[bool] = []
        self._record = record
        self._slow = Timer(self, self.present)
        self._slow.start(_PATIENCE_MS)
        due = partial(training.due_mistakes, player=self.player, now=datetime.now())
        services.consult(due, self._search, self._without_history, self)

    def build(self, body: ttk.Frame) -> None:
        self.set_title(_("Practise My Mistakes"))
        if self.asking:
            self.build_board(body, self.services.settings.cell)
            return
        px = self.theme.px
        heading, text = self._summary()
        page = ttk.Frame(body, padding=px(18))
        page.pack(expand=True)
        ttk.Label(page, text=heading, style="Heading.TLabel").pack(fill="x")
        Paragraph(page, self.theme, 360, text).pack(fill="x", pady=(px(8), px(18)))
        choices = (_("Drills…"), self._open_drills), (_("Close"), self.close)
        self.buttons(page, *choices).pack(fill="x")

    def _summary(self) -> tuple[str, str]:
        if self.drills is None:
            return _("Looking for your mistakes…"), _("A long game takes a moment.")
        if self.drills:
            return retry_summary(sum(self.results), len(self.results))
        if self._record:
            text = _("No move in this game came from misreading the board.")
        else:
            text = _(
                "After a game, its mistakes are here for you to practise. "
                "Those that you miss come back on a later day."
            )
        return _("No mistakes to practise"), text

    def _open_drills(self) -> None:
        self.close()
        self.services.navigator.show_drills()

    def _without_history(self, error: SweeperError) -> None:
        self.services.notices.refused(error)
        self._search([])

    def _search(self, due: list[Mistake]) -> None:
        def job() -> tuple[list[Drill], list[Drill]]:
            found = mistakes_in(self._record) if self._record else ()
            own = list(filter(None, takewhile(lambda _each: not closed.is_set(), found)))
            positions = {drill.position for drill in own}
            earlier = [mistake for mistake in due if mistake.position not in positions]
            return own, list(map(drill_of, earlier[:MAX_AFTER_A_GAME] if own else earlier))

        closed = threading.Event()
        when_destroyed(self, closed.set)
        self.solver.submit(job, self._found, self._unreadable)

    def _unreadable(self, error: SweeperError) -> None:
        self.close()
        self.services.notices.refused(error)

    def _found(self, answer: tuple[list[Drill], list[Drill]]) -> None:
        own, earlier = answer
        self.drills, self._from_game = own + earlier, len(own)
        self._slow.cancel()
        self.withdraw()
        self.ask_next()
        self.present()
        if self.asking:
            self._cover_main_window()

    def ask_next(self) -> None:
        if upcoming := (self.drills or [])[len(self.results) :]:
            self.ask(upcoming[0], partial(self._place_among_all, len(self.results) + 1))
        else:
            self.stop_asking()

    def _cover_main_window(self) -> None:
        """The lost game in the main window shows its mines, which are the answer."""
        root = self.theme.root
        if sizing.maximised(self.theme, root):
            self.theme.system.maximise(str(self))
        elif self._from_game:
            width = max(self.winfo_reqwidth(), root.winfo_width())
            height = root.winfo_height() + self.theme.px(sizing.MENU_BAR)
            height = max(self.winfo_reqheight(), height)
            self.geometry("{}x{}+{}+{}".format(width, height, *sizing.corner(root)))

    def _place_among_all(self, number: int) -> str:
        words = {"number": number, "total": len(self.drills or [])}
        if number <= self._from_game:
            return _("Mistake {number} of {total}", **words)
        return _("{number} of {total}, missed earlier", **words)

    def judged(self, solved: bool, time_ms: int) -> None:
        self.results.append(solved)
        mistake = Mistake(self.drill.position, self.drill.mistake or (0, 0))
        player, now = self.player, datetime.now()
        self.services.saver.write(
            lambda history: training.note_retry(history, player, mistake, now, solved=solved)
        )
