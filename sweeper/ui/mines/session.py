"""Which game is being played, its clock, and what becomes of it when it ends or is replaced."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from sweeper.errors import RuleError
from sweeper.mines import practice
from sweeper.mines.difficulty import LEVELS, Difficulty, custom
from sweeper.mines.game import Minesweeper
from sweeper.mines.listener import SweepListener
from sweeper.record import Move, Record, add_help
from sweeper.storage.settings import Settings
from sweeper.ui.kit.timers import Stopwatch
from sweeper.ui.seeds import fresh_seed

if TYPE_CHECKING:
    from sweeper.storage.history import Added, Standing
    from sweeper.storage.summary import Summary
    from sweeper.ui.main_window import App


class Start(NamedTuple):
    """What the first game is to be. With neither a size nor a record, an unfinished one resumes."""

    size: Difficulty | None = None
    no_guess: bool = False
    seed: int | None = None
    record: Record | None = None


class Result:
    """What is known of a game that has ended. It fills in as the workers answer."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self.summary: Summary | None = None
        self.place: int | None = None
        self.standing: Standing | None = None
        self._changed = changed

    def measured(self, summary: "Summary") -> None:
        self.summary = summary
        self._changed()

    def placed(self, added: "Added", standing: "Standing") -> None:
        self.place, self.standing = added.place, standing
        self._changed()


class Session(SweepListener):
    def __init__(self, app: "App", start: Start) -> None:
        self.app = app
        self.replaced: Callable[[], object] = _nothing
        """Called when `game` is another one."""
        self.changed: Callable[[], object] = _nothing
        """Called when there is something new to say about the game."""
        self.result: Result | None = None
        self.difficulty = _remembered(app.settings)
        """That of the next new game."""
        self._seed = start.seed
        self._unsubscribe: Callable[[], None] = _nothing
        resumed = app.keeper.resume("mines", Minesweeper.from_record)
        if resumed and not resumed.help:
            self.difficulty = resumed.difficulty
        if start.size or start.no_guess:
            self._remember((start.size or self.difficulty)._replace(no_guess=start.no_guess))
        if resumed:
            if not resumed.changes:
                resumed.resume()  # Its clock has not started, and it has nothing to hide.
            self._take_up(resumed)
        asks_for_another = start.seed is not None or start.no_guess
        if start.record:
            self._replace(Minesweeper.from_record(start.record), resumed)
        elif not resumed or start.size or (asks_for_another and resumed.state == "ready"):
            self._replace(self._fresh_game(), resumed)

    def now(self) -> int:
        """The time for a move that is made at this moment."""
        return max(self._watch.read(), self.game.now)

    def clock(self) -> int:
        """The time that the player sees."""
        return self.game.time_ms + self.now() - self.game.now

    def new_game(self, difficulty: Difficulty | None = None) -> None:
        if difficulty:
            self._remember(difficulty)
        self._replace(self._fresh_game(), self.game)

    def same_board(self) -> None:
        if self.game.board.layout:
            self._replace(practice.same_board(self.game), self.game)

    def undo(self) -> None:
        if earlier := practice.undo(self.game):
            # Stepping back in practice is not worth a line in the history each time.
            self._replace(earlier, None if "undo" in self.game.help else self.game)

    def pause(self) -> None:
        if self.game.state == "playing":
            self.game.pause(self.now())

    def toggle_pause(self) -> None:
        if self.game.paused:
            self.game.resume()
        else:
            self.pause()

    def close(self) -> None:
        self.pause()
        self._unsubscribe()
        self.replaced = self.changed = _nothing

    def played(self, move: Move) -> None:
        game = self.game
        running = game.state == "playing" and not game.paused
        if running:
            self._watch.start()
        else:
            self._watch.stop_at(game.now)
        self.app.keeper.changed()
        if game.state in ("won", "lost"):
            self.result = result = Result(lambda: self.changed())
            self.changed()
            # The player sees the end before any thread competes for the processor.
            self.app.root.update_idletasks()
            self.app.keeper.finish(game, result.measured, result.placed)
        elif move.kind not in ("point", "press", "press-block", "release"):
            self.changed()

    def _fresh_game(self) -> Minesweeper:
        chosen, self._seed = self._seed, None
        seed = fresh_seed() if chosen is None else chosen
        game = Minesweeper(self.difficulty, seed=seed)
        if chosen is not None:
            add_help(game.record, "seed")
        return game

    def _replace(self, game: Minesweeper, before: Minesweeper | None) -> None:
        """A game that was started and is replaced counts as abandoned."""
        self._unsubscribe()
        if before and before.state == "playing":
            before.abandon(self.now())
            self.app.keeper.finish(before)
        self._take_up(game)
        self.replaced()

    def _take_up(self, game: Minesweeper) -> None:
        self.game = game
        self.result = None
        self._watch = Stopwatch(game.now)
        if game.state == "playing" and not game.paused:
            self._watch.start()
        self.app.keeper.keep(game, self.now)
        self._unsubscribe = game.subscribe(self)

    def _remember(self, difficulty: Difficulty) -> None:
        self.difficulty = difficulty
        self.app.settings.set("difficulty", difficulty._asdict())


def _remembered(settings: Settings) -> Difficulty:
    stored = settings.get("difficulty", dict[str, object]())
    match stored:
        case {"rows": int(rows), "cols": int(cols), "mines": int(mines)}:
            try:
                size = custom(int(rows), int(cols), int(mines))
            except RuleError:
                return LEVELS["beginner"]
            return size._replace(no_guess=stored.get("no_guess") is True)
    return LEVELS["beginner"]


def _nothing() -> None:
    pass
