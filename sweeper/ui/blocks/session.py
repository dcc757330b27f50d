"""The game in play: its clock, its count-in, its keys, and its way into the history."""

import tkinter as tk
from collections.abc import Callable
from typing import cast

from sweeper.blocks.game import Blocks, ShapeListener
from sweeper.blocks.held import HeldKeys
from sweeper.blocks.modes import MODES
from sweeper.game import State
from sweeper.header import add_help
from sweeper.record import Move, Record
from sweeper.storage.settings import Settings
from sweeper.ui.kit.timers import Stopwatch, Timer
from sweeper.ui.play.follow import Subscription
from sweeper.ui.play.move_limit import MoveLimit
from sweeper.ui.play.seeds import fresh_seed
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.saver import GameSaver, Outcome

COUNT_FROM = 3
BEAT_MS = 500
# The very first count-in is slower, so that a newcomer can read the keys.
_FIRST_BEAT_MS = 950
_REPEATING = ("left", "right", "down")
# The game wakes when something is due in it, but no more and no less often than this.
_SHORTEST_FRAME = 4
_LONGEST_FRAME = 50
# X11 repeats a held key as a release and a press. A release is real if no press follows at once.
_RELEASE_MS = 3
# After a longer freeze, such as a closed laptop lid, the game pauses instead of catching up.
_STALL_MS = 2000


class Session(ShapeListener):
    def __init__(
        self,
        owner: tk.Misc,
        saver: GameSaver,
        notices: Notices,
        settings: Settings,
        mode: str | None,
        seed: int | None,
        record: Record | None,
    ) -> None:
        """With no mode, seed or record an unfinished game resumes, and so does one of that mode."""
        self._saver = saver
        self._limit = MoveLimit(owner, notices, self.new_game)
        self._settings = settings
        self.replaced: Callable[[], object] = _nothing
        """Called when `game` is another one."""
        self.changed: Callable[[], object] = _nothing
        """Called when the count-in, the pause or the result changes."""
        self.ticked: Callable[[], object] = _nothing
        self.count = 0
        """What the count-in shows, while it runs."""
        self.outcome: Outcome | None = None
        """Where the game that has ended stands in the top ten."""
        self._down: dict[str, str] = {}  # the action of each key that is held
        self._released: str | None = None
        self._frame = Timer(owner, self._tick)
        self._beat = Timer(owner, self._count_down)
        self._release = Timer(owner, self._let_go)
        self._subscription: Subscription[ShapeListener] = Subscription(owner, self)
        resumed = cast(Blocks | None, saver.resume("blocks"))
        if resumed:
            self._take_up(resumed)
            resumed.pause()
        if record:
            self._replace(Blocks.from_record(record), resumed)
            self.game.pause()
        elif not (resumed and resumed.now) or seed is not None or mode not in (None, resumed.mode):
            last_mode = settings.blocks_mode if settings.blocks_mode in MODES else "marathon"
            self._start(mode or last_mode, seed, resumed)

    @property
    def running(self) -> bool:
        return self._watch.running

    def new_game(self, mode: str | None = None) -> None:
        self._start(mode or self.game.mode, None, self.game)

    def pause(self) -> None:
        self._catch_up()
        self._stop()
        self._keys.release_all()
        self.game.pause()
        self.changed()

    def go_on(self) -> None:
        if not (self.running or self.count or self.game.over):
            self._count_in()

    # Keys

    def press(self, name: str, action: str, repeat: bool) -> None:
        if repeat and self._released == name:
            self._released = None
        self._let_go()
        if name in self._down or (repeat and action not in _REPEATING):
            return
        self._catch_up()
        if action in _REPEATING and (self.running or self.count):
            self._down[name] = action
        if self.running:
            self._keys.press(action)
            self._schedule()

    def release(self, name: str) -> None:
        self._let_go()
        if name in self._down:
            self._catch_up()
            self._released = name
            self._release.start(_RELEASE_MS)

    def _let_go(self) -> None:
        name, self._released = self._released, None
        action = self._down.pop(name, None) if name else None
        if action and action not in self._down.values():
            self._keys.release(action)

    # Time

    def _count_in(self, beat_ms: int = BEAT_MS) -> None:
        self.count, self._beat_ms = COUNT_FROM, beat_ms
        self._beat.start(beat_ms)
        self.changed()

    def _count_down(self) -> None:
        self.count -= 1
        if self.count:
            self._beat.start(self._beat_ms)
        else:
            self.game.resume()
            self._keys.delay = self._settings.blocks_delay
            self._keys.rate = self._settings.blocks_rate
            self._watch.start()
            self._saver.changed()
            for action in list(self._down.values()):
                self._keys.press(action)
            self._schedule()
        self.changed()

    def _tick(self) -> None:
        # While a release is in doubt the game waits, so that the key cannot repeat once too often.
        if self._released is None:
            self._catch_up()
            self.ticked()
        self._schedule()

    def _schedule(self) -> None:
        if self.running:
            self._frame.start(min(max(self._keys.due, _SHORTEST_FRAME), _LONGEST_FRAME))

    def _catch_up(self) -> None:
        if self.running:
            ms = self._watch.read() - self.game.now
            if ms > _STALL_MS:
                self._stop()
                self.pause()
            else:
                self._keys.advance(max(ms, 0))

    def _stop(self) -> None:
        self._watch.stop_at(self.game.now)
        self._frame.cancel()
        self._beat.cancel()
        self.count = 0
        self._down.clear()

    # From one game to the next

    def played(self, move: Move) -> None:
        game = self.game

        def stored(outcome: Outcome) -> None:
            if game is self.game:
                self.outcome = outcome
                self.changed()

        self._saver.changed()
        self._limit.check(game.record, game.over)
        if game.state in (State.WON, State.LOST):
            self._stop()
            self.changed()
            self._saver.finish(game, stored)

    def _start(self, mode: str, seed: int | None, before: Blocks | None) -> None:
        game = Blocks(mode, seed=fresh_seed() if seed is None else seed)
        if seed is not None:
            add_help(game.record, "seed")
        last_mode = self._settings.blocks_mode
        if mode != last_mode:
            self._settings.blocks_mode = mode
        self._replace(game, before)
        self._count_in(BEAT_MS if last_mode else _FIRST_BEAT_MS)

    def _replace(self, game: Blocks, before: Blocks | None) -> None:
        """A game in which a piece has locked, and which is replaced, counts as abandoned."""
        if before:
            self.pause()
            if before.pieces and not before.over:
                before.abandon()
                self._saver.finish(before)
        self._take_up(game)
        self.replaced()

    def _take_up(self, game: Blocks) -> None:
        self.game = game
        self.outcome = None
        self._watch = Stopwatch(game.now)
        self._keys = HeldKeys(game, self._settings.blocks_delay, self._settings.blocks_rate)
        self._limit.check(game.record, game.over)
        # A save gets the game's own time, because the game might have ended by a later one.
        self._saver.keep(game, lambda: game.now)
        self._subscription.follow(game)


def _nothing() -> None:
    pass
