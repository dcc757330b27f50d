"""What both training windows share: they ask one position at a time, and keep the results."""

import time
import tkinter as tk
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from sweeper.i18n import _
from sweeper.mines import Cell
from sweeper.mines.coach import PositionGame, explain
from sweeper.mines.drills import Drill
from sweeper.text.marker import Explanation
from sweeper.text.training import beside_mistake, refutation, right_answer, task
from sweeper.ui.kit import Dialog, KeyRepeats, LatestOnly, Timer, Worker, sizing, when_destroyed
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.controls import BoardControls
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.footer import Action, Status
from sweeper.ui.play.zoom import zoom_by_key
from sweeper.ui.services.services import Services

SETTLE_MS = 250
"""An answer or a call for help that comes sooner is the second half of a double click."""
_TICK_MS = 100


class Stage(Enum):
    ASKED = auto()
    MISSED = auto()
    HINTED = auto()
    SHOWN = auto()
    SOLVED = auto()


class Quiz(Dialog):
    """While a subclass is `asking`, its `build` calls `build_board`."""

    stretches = True
    padding = 0

    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services, self.player = services, services.player.current
        self.asking = False
        self.waiting = True
        """This is true until a position is asked, and again once the player has left it."""
        # With a thread of its own, no review in another window can hold up the next position.
        self.solver = Worker(self, services.notices.refused)
        self.walkthrough = Walkthrough()
        self._explaining = LatestOnly(self.solver)
        self._repeats = KeyRepeats()
        # Going on may destroy the board, which must not happen in the middle of its own event.
        self._next = Timer(self, self.ask_next)
        when_destroyed(self, services.player.changed.add(self._player_changed))

    def judged(self, solved: bool, time_ms: int) -> None:
        """Note whether the first answer was right and unaided. This is called once a position."""
        raise NotImplementedError

    def ask_next(self) -> None:
        raise NotImplementedError

    def ask(self, drill: Drill, progress: Callable[[], str]) -> None:
        """`progress` words where the position stands among the others."""
        self.drill, self._progress = drill, progress
        self.stage, self.waiting = Stage.ASKED, False
        self._asked_at = time.perf_counter()
        self._answered_at: int | None = None
        self._reset_marks()
        if not self.asking:
            self.asking = True
            self.rebuild()
        self.panel.board.reveal(drill.mistake or (0, 0))
        self._enter(Stage.ASKED, task if drill.flags else None)

    def stop_asking(self) -> None:
        self._explaining.drop()
        self._next.cancel()
        self.asking, self.waiting = False, True
        self.rebuild()

    def now(self) -> int:
        return int(1000 * (time.perf_counter() - self._asked_at))

    # What the player can do

    def hint(self) -> None:
        """Point to the numbers that matter. A second call shows the answer."""
        if self.stage in (Stage.HINTED, Stage.SHOWN) or self.drill.flags:
            self.show_answer()
        elif self._takes_input():
            self._enter(Stage.HINTED, task)

    def show_answer(self, stage: Stage = Stage.SHOWN) -> None:
        if self._takes_input():
            self._reset_marks()
            self._enter(stage, right_answer)

    def go_on(self) -> None:
        """Go to the next position. One that is not yet solved counts as missed."""
        if not self.waiting:
            self._judge()
            self.waiting = True
            self._next.when_idle()

    def _chosen(self, cells: list[Cell]) -> None:
        if not self._takes_input():
            return
        if self.drill.flags:
            # Even a safe cell would leave the flag where it is.
            self._enter(Stage.MISSED, task)
        elif wrong := set(cells).difference(self.drill.safe):
            self._refute(min(wrong))
        elif self.stage == Stage.SHOWN:
            self.go_on()
        elif mistake := self.drill.mistake:
            self._enter(Stage.SOLVED)
            self._explaining.ask(
                partial(explain, self.drill.position, cells, cells[0], mine=False),
                lambda reason: self.walkthrough.start(partial(beside_mistake, reason, mistake)),
            )
        else:
            self.stage = Stage.SOLVED
            self.go_on()

    def _unflagged(self, cell: Cell) -> None:
        drill = self.drill
        if drill.flags and drill.mistake and self._takes_input():
            if cell in drill.flags:
                self.show_answer(Stage.SOLVED)
            elif cell in drill.position.flags_around(drill.mistake):
                self._refute(cell)

    def _refute(self, cell: Cell) -> None:
        self._reset_marks()
        self._enter(Stage.MISSED)
        self._explaining.ask(partial(refutation, self.drill.position, cell), self.walkthrough.start)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> str | None:
        key = self.theme.key_of(event)
        key = key._replace(repeat=self._repeats.press(key.name, event.time))
        why = self.walkthrough.why
        actions = {"h": self.hint, "s": self.show_answer, "n": self.go_on, "w": why}
        if self.stage in (Stage.SHOWN, Stage.SOLVED):
            actions["Return"] = self.go_on
        if key.shortcut in actions:
            if not key.repeat:
                actions[key.shortcut]()
            return "break"
        # A drill always fills its part of the window, whereas a game may be of any size.
        zoomed = self.drill.mistake and zoom_by_key(self.panel, key.shortcut)
        return "break" if zoomed or self._controls.key(key) else None

    def _focus_lost(self, _event: object) -> None:
        self._repeats.clear()
        self._controls.let_go()

    def _player_changed(self) -> None:
        earlier, self.player = self.player, self.services.player.current
        if self.player.key == earlier.key:
            self.rebuild()
        else:
            self.close()

    # The state of the question

    def _takes_input(self) -> bool:
        return self.now() >= SETTLE_MS and not self.waiting and self.stage != Stage.SOLVED

    def _judge(self) -> None:
        """Only the first answer counts, and it stops the clock."""
        if self._answered_at is None:
            self._answered_at = self.now()
            self.judged(self.stage == Stage.SOLVED, self._answered_at)

    def _enter(self, stage: Stage, words: Callable[[Drill], Explanation] | None = None) -> None:
        self._explaining.drop()
        self.stage = stage
        if stage != Stage.ASKED:
            self._judge()
        self.walkthrough.start(words and partial(words, self.drill))
        self._show_status()

    def _reset_marks(self) -> None:
        """Undo the player's marks, since the explanations refer to the position as it was asked."""
        self.game = PositionGame(self.drill.position, self._chosen, self._unflagged)
        if self.asking:
            self.panel.follow(self.game)
            self._controls.follow(self.game)

    # The widgets

    def rebuild(self) -> None:
        """Keep the window's size and place, which a new board would change to suit itself."""
        geometry = self.geometry()
        stays = self.state() == "normal" and not sizing.maximised(self.theme, self)
        super().rebuild()
        if stays:
            self.geometry(geometry)

    def set_title(self, title: str) -> None:
        self.title(f"{title} – {self.player.name}" if self.player.name else title)

    def build_board(self, parent: tk.Misc, cell: int = 0, beside: int = 0) -> None:
        """`beside` is the width that the rest of the window takes."""
        theme, skin, settings = self.theme, self.services.skin, self.services.settings
        self.panel = panel = BoardPanel(
            parent,
            theme,
            skin,
            self.game,
            lambda: self._answered_at or self.now(),
            cell,
            (beside, 0),
        )
        panel.pack(fill="both", expand=True)
        panel.counters.shows_tenths = settings.tenths
        self.first_focus = board = panel.board
        self._controls = BoardControls(
            board, settings, self.now, lambda cell, _time: self.game.open(cell), plain=True
        )
        self._tick = Timer(panel, self._run_clock)
        board.configure(takefocus=True)
        board.bind("<KeyPress>", self._key_pressed)
        board.bind("<KeyRelease>", lambda e: self._repeats.release(theme.key_of(e).name, e.time))
        board.bind("<FocusOut>", self._focus_lost)
        board.bind("<ButtonPress>", lambda _event: board.focus_set(), add=True)
        board.bind("<Map>", lambda _event: board.reveal(self.drill.mistake or (0, 0)))
        self.walkthrough.attach(board, panel.footer.say)
        self._show_status()

    def _run_clock(self) -> None:
        self.panel.counters.invalidate()
        if self._answered_at is None:
            self._tick.start(_TICK_MS)

    def _show_status(self) -> None:
        if self.stage in (Stage.SHOWN, Stage.SOLVED):
            actions = [Action(_("Go On"), self.go_on, _("Leave this position (Enter)"), True)]
        else:
            actions = [
                Action(_("Show Answer"), self.show_answer, _("Mark the answer, and say why (S)")),
                Action(_("Skip"), self.go_on, _("Leave this one out (N)")),
            ]
            if not self.drill.flags:
                tip = _("Point to the numbers that matter, which counts as a miss (H)")
                actions.insert(0, Action(_("Hint"), self.hint, tip))
            if self.drill.mistake:
                # The window covers the main one, so the way back has to be in sight.
                actions.append(Action(_("Close"), self.close))
        self.panel.footer.notify("")
        self.panel.footer.show(Status(*self._words(), actions, self._progress()))
        self._run_clock()

    def _words(self) -> tuple[str, str, str]:
        """Return the headline, its tone, and the lines under it."""
        if self.stage == Stage.SOLVED:
            return _("That is right"), "good", ""
        if self.stage == Stage.SHOWN:
            return _("The answer"), "text", ""
        if self.stage == Stage.MISSED:
            return _("Not that one: try again"), "bad", ""
        if self.drill.flags:
            return _("Check your flags"), "text", ""
        detail = _("Open any covered cell that cannot be a mine.")
        if self.stage == Stage.HINTED:
            detail = _("After a hint, a position counts as missed.")
        elif self.drill.mistake:
            if self.game.board.flags:
                detail = _("The flags are your own, so they may be wrong.")
            detail = _("This is your game just before a mistake.") + "\n" + detail
        return _("Find a safe cell"), "text", detail
