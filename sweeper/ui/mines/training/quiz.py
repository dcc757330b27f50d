"""What both training windows share: they ask one position at a time, and keep the results."""

import tkinter as tk
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeVar

from sweeper import i18n
from sweeper.errors import SweeperError
from sweeper.i18n import _
from sweeper.mines import Cell
from sweeper.mines.coach import Hint, PositionGame, Reason, explain, flags_around
from sweeper.mines.drills import Drill, UnprovenFlags, wrong_answer
from sweeper.storage.history import History
from sweeper.storage.players import Player
from sweeper.text import hints
from sweeper.text.marker import Explanation, Marker
from sweeper.text.training import flag_answer, look_at_flags, refutation
from sweeper.ui.kit import (
    Dialog,
    KeyRepeats,
    LatestOnly,
    Paragraph,
    Stopwatch,
    Timer,
    Worker,
    sizing,
    when_destroyed,
)
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.controls import BoardControls
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.footer import Action, Status
from sweeper.ui.play.zoom import zoom_by_key
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services

SETTLE_MS = 250
"""An answer or a call for help that comes sooner is the second half of a double click."""
_TICK_MS = 100

Answer = TypeVar("Answer")


class Stage(Enum):
    ASKED = auto()
    MISSED = auto()
    HINTED = auto()
    SHOWN = auto()
    SOLVED = auto()


class Question(NamedTuple):
    drill: Drill
    judged: Callable[[bool, int], object]
    """This is called once, with whether the first answer was right and unaided, and its time."""
    finished: Callable[[], object]
    place: Callable[[], str]
    """This says where the question stands among the others."""
    focus: Cell = (0, 0)
    """The board scrolls to this cell."""
    own: bool = False
    """Whether it is from the player's own game. If so, a right answer is explained too."""
    flags: UnprovenFlags | None = None
    """If given, the task is to take one of these flags off, and not to open a cell."""


class Quiz:
    """A question outlives its widgets, which `build` makes anew for each skin and language."""

    def __init__(self, window: Dialog, services: Services, solver: Worker, first: Question):
        self._services = services
        self._explaining = LatestOnly(solver)
        self._input_clock = Stopwatch()
        self._input_clock.start()
        self._repeats = KeyRepeats()
        # Going on may destroy the board, which must not happen in the middle of its own event.
        self._finish = Timer(window, lambda: self.question.finished())
        self._close_window = Timer(window, window.close)
        self._take(first)

    def _take(self, question: Question) -> None:
        self._explaining.drop()
        self.question = question
        self.game = PositionGame(question.drill.position, self._chosen, self._unflagged)
        self.stage = Stage.ASKED
        self.clock = Stopwatch()
        self.clock.start()
        self._asked_at = self.now()
        self._explain: Callable[[], Explanation] | None = None
        if flags := question.flags:
            self._explain = lambda: look_at_flags(flags, Marker())
        self._done = False

    def build(self, parent: tk.Misc, cell: int = 0, beside: int = 0) -> BoardPanel:
        """`beside` is the width that the rest of the window takes."""
        theme, skin, settings = self._services.theme, self._services.skin, self._services.settings
        page = self.walkthrough.page if self.stage != Stage.ASKED else 0
        self.panel = panel = BoardPanel(
            parent, theme, skin, self.game, lambda: self.clock.read(), cell, (beside, 0)
        )
        panel.counters.shows_tenths = settings.tenths
        self.walkthrough: Walkthrough = Walkthrough(panel.board, panel.footer.say)
        self._controls = BoardControls(
            panel.board, settings, self, lambda cell, _time: self.game.open(cell), plain=True
        )
        self._tick = Timer(panel, self._run_clock)
        board = panel.board
        board.configure(takefocus=True)
        board.bind("<KeyPress>", self._key_pressed)
        board.bind("<KeyRelease>", lambda e: self._repeats.release(theme.key_of(e).name, e.time))
        board.bind("<FocusOut>", self._focus_lost)
        board.bind("<ButtonPress>", lambda _event: board.focus_set(), add=True)
        board.bind("<Map>", lambda _event: board.reveal(self.question.focus))
        self._show()
        self.walkthrough.turn_to(page)
        return panel

    def ask(self, question: Question) -> None:
        self._take(question)
        self._show_game()
        self.panel.board.reveal(question.focus)
        self._show()

    def close(self) -> None:
        self._explaining.drop()
        self._finish.cancel()

    def now(self) -> int:
        return self._input_clock.read()

    # What the player can do

    def hint(self) -> None:
        """Point to the numbers that matter. A second call shows the answer."""
        if self.stage in (Stage.HINTED, Stage.SHOWN) or self.question.flags:
            self.show_answer()
        elif self._takes_input():
            reason = self.question.drill.reason
            self._enter(Stage.HINTED, lambda: Explanation(hints.where_to_look(reason)))

    def show_answer(self) -> None:
        if self._takes_input():
            self._reset_marks()
            self._enter(Stage.SHOWN, self._right_answer)

    def _right_answer(self) -> Explanation:
        flags = self.question.flags
        return flag_answer(flags, Marker()) if flags else _answer(self.question.drill.reason)

    def go_on(self) -> None:
        """Go to the next position. One that is not yet solved counts as missed."""
        if not self._done:
            self._judge()
            self._done = True
            self._finish.when_idle()

    def _chosen(self, cells: list[Cell]) -> None:
        if not self._takes_input():
            return
        position = self.question.drill.position
        if flags := self.question.flags:
            # Even a safe cell would leave the flag where it is.
            self._enter(Stage.MISSED, lambda: look_at_flags(flags, Marker()))
        elif wrong := set(cells).difference(self.question.drill.safe):
            self._refute(min(wrong))
        elif self.question.own and self.stage != Stage.SHOWN:
            self._enter(Stage.SOLVED)
            self._explaining.ask(
                partial(explain, position, cells, cells[0], mine=False),
                lambda reason: self._enter(Stage.SOLVED, partial(_answer, reason)),
            )
        else:
            if self.stage != Stage.SHOWN:
                self.stage = Stage.SOLVED
            self.go_on()

    def _unflagged(self, cell: Cell) -> None:
        flags, position = self.question.flags, self.question.drill.position
        if not (flags and self._takes_input()):
            return
        if cell in flags.cells:
            self._reset_marks()
            self._enter(Stage.SOLVED, self._right_answer)
        elif cell in flags_around(position, flags.number):
            self._refute(cell)

    def _refute(self, cell: Cell) -> None:
        self._reset_marks()
        self._enter(Stage.MISSED)
        self._explaining.ask(
            partial(wrong_answer, self.question.drill.position, cell),
            lambda answer: self._enter(Stage.MISSED, lambda: refutation(answer, Marker())),
        )

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> str | None:
        key = self._services.theme.key_of(event)
        name = "Return" if key.name == "KP_Enter" else key.name
        key = key._replace(name=name, repeat=self._repeats.press(key.name, event.time))
        why = self.walkthrough.why
        actions = {"h": self.hint, "s": self.show_answer, "n": self.go_on, "w": why}
        if self.stage in (Stage.SHOWN, Stage.SOLVED):
            actions["Return"] = self.go_on
        if key.shortcut in actions:
            if not key.repeat:
                actions[key.shortcut]()
            return "break"
        # A drill always fills its part of the window, whereas a game may be of any size.
        zoomed = self.question.own and zoom_by_key(self.panel, key.shortcut)
        return "break" if zoomed or self._controls.key(key) else None

    def _focus_lost(self, _event: object) -> None:
        self._repeats.clear()
        self._controls.let_go()

    # The state of the question

    def _takes_input(self) -> bool:
        settled = self.now() - self._asked_at >= SETTLE_MS
        return settled and not self._done and self.stage != Stage.SOLVED

    def _judge(self) -> None:
        """Only the first answer counts, and it stops the clock."""
        if self.clock.running:
            self.clock.stop_at(self.clock.read())
            self.question.judged(self.stage == Stage.SOLVED, self.clock.read())

    def _enter(self, stage: Stage, explain: Callable[[], Explanation] | None = None) -> None:
        self._explaining.drop()
        self.stage, self._explain = stage, explain
        self._judge()
        self._show()

    def _reset_marks(self) -> None:
        """Undo the player's marks, since the explanations refer to the position as it was asked."""
        self.game = PositionGame(self.question.drill.position, self._chosen, self._unflagged)
        self._show_game()

    # The widgets

    def _show_game(self) -> None:
        self.panel.follow(self.game)
        self._controls.reset()

    def _show(self) -> None:
        self.panel.footer.notify("")
        self.panel.footer.show(self._status())
        if self._explain:
            self.walkthrough.start(self._explain)
        else:
            self.walkthrough.clear()
        self._run_clock()

    def _run_clock(self) -> None:
        self.panel.counters.invalidate()
        if self.clock.running:
            self._tick.start(_TICK_MS)

    def _status(self) -> Status:
        headline, tone, detail = self._words()
        if self.stage in (Stage.SHOWN, Stage.SOLVED):
            actions = [Action(_("Go On"), self.go_on, _("Leave this position (Enter)"), True)]
        else:
            actions = [
                Action(_("Show Answer"), self.show_answer, _("Mark the answer, and say why (S)")),
                Action(_("Skip"), self.go_on, _("Leave this one out (N)")),
            ]
            if not self.question.flags:
                tip = _("Point to the numbers that matter (H)")
                actions.insert(0, Action(_("Hint"), self.hint, tip))
            if self.question.own:
                # The window covers the main one, so the way back has to be in sight.
                actions.append(Action(_("Close"), self._close_window.when_idle))
        return Status(headline, tone, detail, actions, self.question.place())

    def _words(self) -> tuple[str, str, str]:
        """Return the headline, its tone, and the lines under it."""
        if self.stage == Stage.SOLVED:
            return _("That is right"), "good", ""
        if self.stage == Stage.SHOWN:
            return _("The answer"), "text", ""
        if self.stage == Stage.MISSED:
            return _("Not that one: try again"), "bad", ""
        if self.question.flags:
            return _("Check your flags"), "text", ""
        detail = _("Open any covered cell that cannot be a mine.")
        if self.stage == Stage.HINTED:
            detail = _("After a hint, a position counts as missed.")
        elif self.question.own:
            if self.game.board.flags:
                detail = _("The flags are your own, so they may be wrong.")
            detail = _("This is your game just before a mistake.") + "\n" + detail
        return _("Find a safe cell"), "text", detail


class TrainingWindow(Dialog):
    stretches = True
    padding = 0

    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services = services
        self.quiz: Quiz | None = None
        self.closed = False
        # With a thread of its own, no review in another window can hold up the next position.
        self.solver = Worker(self, services.notices.refused)
        self._player = services.player.current
        self._problem = Paragraph(self, self.theme, 380, style="Error.TLabel")
        when_destroyed(self, services.player.changed.add(self._player_changed))

    def destroy(self) -> None:
        self.closed = True
        if self.quiz:
            self.quiz.close()
        super().destroy()

    def rebuild(self) -> None:
        """Keep the window's size and place, which a new board would change to suit itself."""
        geometry = self.geometry()
        stays = self.state() == "normal" and not sizing.maximised(self.theme, self)
        super().rebuild()
        if stays:
            self.geometry(geometry)

    def set_title(self, title: str) -> None:
        self.title(f"{title} – {self._player.name}" if self._player.name else title)

    def store(self, job: Callable[[History, Player], object]) -> None:
        """The saver keeps a result until the history takes it, even after this window closes."""
        player = self._player
        self.services.saver.write(lambda history: job(history, player))

    def read(
        self,
        query: Callable[[History, Player], Answer],
        done: Callable[[Answer], object],
        fallback: Answer,
    ) -> None:
        """Training goes on with the `fallback` if the history cannot be read, and says so."""

        def answered(answer: Answer) -> None:
            if not self.closed:
                done(answer)

        def failed(error: SweeperError) -> None:
            if not self.closed:
                cause = i18n.explain(error)
                self._problem.show(_("Your earlier results cannot be read. {cause}", cause=cause))
                self._problem.pack(fill="x", padx=self.theme.px(8), pady=self.theme.px(8))
                if self.body.winfo_manager():
                    self.body.pack(after=self._problem)
                done(fallback)

        job = partial(consult, self.services.home, lambda history: query(history, self._player))
        self.services.disk.submit(job, answered, failed)

    def _player_changed(self) -> None:
        player = self.services.player.current
        if player.key == self._player.key:
            self._player = player
            self.rebuild()
        else:
            self.close()


def _answer(reason: Reason) -> Explanation:
    return hints.answer(Hint("safe", reason), Marker())
