"""Practise My Mistakes: the position before each mistake of a game, and earlier missed ones."""

from datetime import datetime
from functools import partial
from itertools import takewhile
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _
from sweeper.mines.drills import (
    Drill,
    Mistake,
    UnprovenFlags,
    drill_of,
    mistakes_in,
    unproven_flags,
)
from sweeper.record import Record
from sweeper.storage.history import training
from sweeper.text.training import retry_summary
from sweeper.ui.kit import Paragraph, Timer, sizing
from sweeper.ui.mines.training.quiz import Question, Quiz, TrainingWindow
from sweeper.ui.services.services import Services

MAX_AFTER_A_GAME = 3
"""This many mistakes of earlier days are asked after those of a game."""

# Only a search that takes longer than this shows a window while it runs.
_PATIENCE_MS = 400


class MistakesWindow(TrainingWindow):
    def __init__(self, services: Services, record: Record | None) -> None:
        """Without a Record only the mistakes that are due are asked. The window opens itself."""
        super().__init__(services)
        self.mistakes: list[Mistake] | None = None
        """This is None while the mistakes are being looked for."""
        self.results: list[bool] = []
        self._record = record
        self._from_game = 0
        self._slow = Timer(self, self.present)
        self._slow.start(_PATIENCE_MS)
        self.read(partial(training.due_mistakes, now=datetime.now()), self._search, list[Mistake]())

    def build(self, body: ttk.Frame) -> None:
        self.set_title(_("Practise My Mistakes"))
        if self.quiz:
            panel = self.quiz.build(body, self.services.settings.cell)
            panel.pack(fill="both", expand=True)
            self.first_focus = panel.board
            return
        px = self.theme.px
        heading, text = self._words()
        page = ttk.Frame(body, padding=px(18))
        page.pack(expand=True)
        ttk.Label(page, text=heading, style="Heading.TLabel").pack(fill="x")
        Paragraph(page, self.theme, 360, text).pack(fill="x", pady=(px(8), px(18)))
        choices = (_("Drills…"), self._open_drills), (_("Close"), self.close)
        self.buttons(page, *choices).pack(fill="x")

    def _words(self) -> tuple[str, str]:
        if self.mistakes is None or len(self.results) < len(self.mistakes):
            return _("Looking for your mistakes…"), _("A long game takes a moment.")
        if self.mistakes:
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

    def _search(self, due: list[Mistake]) -> None:
        def job() -> list[Mistake]:
            found = mistakes_in(self._record) if self._record else ()
            return list(filter(None, takewhile(lambda _each: not self.closed, found)))

        self.solver.submit(job, partial(self._found, due), self._unreadable)

    def _unreadable(self, error: SweeperError) -> None:
        self.close()
        self.services.notices.refused(error)

    def _found(self, due: list[Mistake], from_game: list[Mistake]) -> None:
        positions = {mistake.position for mistake in from_game}
        self._from_game = len(from_game)
        earlier = [mistake for mistake in due if mistake.position not in positions]
        self.mistakes = from_game + (earlier[:MAX_AFTER_A_GAME] if from_game else earlier)
        if self.mistakes:
            self._go_on()
        else:
            self._slow.cancel()
            self.present()

    def _go_on(self) -> None:
        if upcoming := (self.mistakes or [])[len(self.results) :]:
            mistake = upcoming[0]
            self.solver.submit(
                lambda: (drill_of(mistake), unproven_flags(mistake)),
                lambda task: self._ask(mistake, *task),
            )
        elif self.quiz:
            self.quiz.close()
            self.quiz = None
            self.rebuild()

    def _ask(self, mistake: Mistake, drill: Drill, flags: UnprovenFlags | None) -> None:
        judged, place = partial(self._judged, mistake), partial(self._place_of, len(self.results))
        question = Question(drill, judged, self._go_on, place, mistake.cell, own=True, flags=flags)
        if self.quiz:
            self.quiz.ask(question)
            return
        self._slow.cancel()
        self.quiz = Quiz(self, self.services, self.solver, question)
        self.withdraw()
        self.present()
        self._cover_main_window()

    def _cover_main_window(self) -> None:
        """The lost game in the main window shows its mines, which are the answer."""
        root = self.theme.root
        if sizing.maximised(self.theme, root):
            self.theme.system.maximise(self.tk.call, str(self))
        elif self._from_game:
            width = max(self.winfo_reqwidth(), root.winfo_width())
            height = root.winfo_height() + self.theme.px(sizing.MENU_BAR)
            height = max(self.winfo_reqheight(), height)
            self.geometry("{}x{}+{}+{}".format(width, height, *sizing.corner(root)))

    def _place_of(self, index: int) -> str:
        words = {"number": index + 1, "total": len(self.mistakes or [])}
        if index < self._from_game:
            return _("Mistake {number} of {total}", **words)
        return _("{number} of {total}, missed earlier", **words)

    def _judged(self, mistake: Mistake, solved: bool, _time_ms: int) -> None:
        self.results.append(solved)
        note = partial(training.note_retry, mistake=mistake, now=datetime.now(), solved=solved)
        self.store(note)
