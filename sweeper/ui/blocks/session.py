"""The game in play: its clock, its count-in, its keys, and its way into the history."""

import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.blocks.game import Blocks
from sweeper.blocks.held import HeldKeys
from sweeper.blocks.listener import ShapeListener
from sweeper.blocks.modes import MODES
from sweeper.record import Move, Record, add_help
from sweeper.ui.blocks.keys import repeat_times
from sweeper.ui.kit.timers import Stopwatch, Timer
from sweeper.ui.seeds import fresh_seed

if TYPE_CHECKING:
    from sweeper.storage.history import Added, Standing
    from sweeper.ui.main_window import App

COUNT_FROM = 3
BEAT_MS = 500
# A newcomer has the keys to read.
_FIRST_BEAT_MS = 950
_REPEATING = ("left", "right", "down")
# The game wakes when something is due in it, but no more and no less often than this.
_SHORTEST_FRAME = 4
_LONGEST_FRAME = 50
# X11 repeats a held key as a release and a press. A release is real if no press follows at once.
_RELEASE_MS = 3
# A window that was frozen for longer, as by a closed lid, pauses and does not play on blind.
_STALL_MS = 2000


class Session(ShapeListener):
    def __init__(
        self, app: "App", owner: tk.Misc, mode: str | None, seed: int | None, record: Record | None
    ) -> None:
        """With no mode, seed or record an unfinished game resumes, and so does one of that mode."""
        self.app = app
        self.replaced: Callable[[], object] = _nothing
        """Called when `game` is another one."""
        self.changed: Callable[[], object] = _nothing
        """Called when the count-in, the pause or the result is another."""
        self.ticked: Callable[[], object] = _nothing
        self.count = 0
        """What the count-in shows, while it runs."""
        self.place: int | None = None
        """Where the game that has ended stands in the top ten."""
        self._down: dict[str, str] = {}  # the action of each key that is held
        self._released: str | None = None
        self._frame = Timer(owner, self._tick)
        self._beat = Timer(owner, self._count_down)
        self._release = Timer(owner, self._let_go)
        self._unsubscribe: Callable[[], None] = _nothing
        resumed = app.keeper.resume("blocks", Blocks.from_record)
        if resumed:
            self._take_up(resumed)
            resumed.pause()
        if record:
            self._replace(Blocks.from_record(record), resumed)
            self.game.pause()
        elif not (resumed and resumed.now) or seed is not None or mode not in (None, resumed.mode):
            remembered = app.settings.get("blocks_mode", "")
            self._start(mode or (remembered if remembered in MODES else "marathon"), seed, resumed)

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

    def close(self) -> None:
        self.replaced = self.changed = self.ticked = _nothing
        self.pause()
        self._unsubscribe()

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
            self._keys.delay, self._keys.rate = repeat_times(self.app.settings)
            self._watch.start()
            self.app.keeper.changed()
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
        self.app.keeper.changed()
        if game.state in ("won", "lost"):
            self._stop()
            self.changed()

            def placed(added: "Added", _standing: "Standing") -> None:
                if game is self.game:
                    self.place = added.place
                    self.changed()

            self.app.keeper.finish(game, placed=placed)

    def _start(self, mode: str, seed: int | None, before: Blocks | None) -> None:
        game = Blocks(mode, seed=fresh_seed() if seed is None else seed)
        if seed is not None:
            add_help(game.record, "seed")
        last_mode = self.app.settings.get("blocks_mode", "")
        if mode != last_mode:
            self.app.settings.set("blocks_mode", mode)
        self._replace(game, before)
        self._count_in(BEAT_MS if last_mode else _FIRST_BEAT_MS)

    def _replace(self, game: Blocks, before: Blocks | None) -> None:
        """A game in which a piece has locked, and which is replaced, counts as abandoned."""
        if before:
            self.pause()
            if before.pieces and not before.over:
                before.abandon()
                self.app.keeper.finish(before)
        self._take_up(game)
        self.replaced()

    def _take_up(self, game: Blocks) -> None:
        self._unsubscribe()
        self.game = game
        self.place = None
        self._watch = Stopwatch(game.now)
        self._keys = HeldKeys(game)
        # The game's own time, as a save that ran ahead of it might pass the game's end.
        self.app.keeper.keep(game, lambda: game.now)
        self._unsubscribe = game.subscribe(self)


def _nothing() -> None:
    pass
