"""What Blocks adds to a session: the count-in, the keys, and the passing of time."""

import time
import tkinter as tk
from collections.abc import Callable

from sweeper.blocks import MODES, Blocks, Clear, HeldKeys, Piece, ShapeListener
from sweeper.game import add_help
from sweeper.record import Record
from sweeper.ui.kit import Timer
from sweeper.ui.play.session import Session, fresh_seed
from sweeper.ui.services.services import Services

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


class BlocksSession(Session[Blocks], ShapeListener):
    def __init__(
        self,
        owner: tk.Misc,
        services: Services,
        mode: str | None,
        seed: int | None,
        record: Record | None,
    ) -> None:
        """With no mode, seed or record an unfinished game resumes, and so does one of that mode."""
        super().__init__(owner, services, "blocks")
        self.ticked: Callable[[], object] = lambda: None
        """This is called after each step of time."""
        self.count = 0
        """The count-in shows this number. It is 0 while there is none."""
        self._down: dict[str, str] = {}
        """Each key that is held has its action here."""
        self._down_since: dict[str, float] = {}
        self._released: str | None = None
        self._frame = Timer(owner, self._tick)
        self._beat = Timer(owner, self._count_down)
        self._release = Timer(owner, self._let_go)
        last_mode = self._settings.blocks_mode if self._settings.blocks_mode in MODES else None
        self._take_up(game := self._resumed or Blocks(last_mode or "marathon", seed=fresh_seed()))
        self.pause()
        if record:
            self.open(record)
            self.pause()
        elif not game.now or seed is not None or mode not in (None, game.mode):
            self.new_game(mode or last_mode or "marathon", seed)

    def new_game(self, mode: str | None = None, seed: int | None = None) -> None:
        game = Blocks(mode or self.game.mode, seed=fresh_seed() if seed is None else seed)
        if seed is not None:
            add_help(game.record, "seed")
        last_mode = self._settings.blocks_mode
        if game.mode != last_mode:
            self._settings.blocks_mode = game.mode
        self.start(game)
        self._count_in(BEAT_MS if last_mode else _FIRST_BEAT_MS)

    def now(self) -> int:
        """A save uses the game's own time, since by the clock's the game may have topped out."""
        return self.game.now

    def pause(self) -> None:
        self._catch_up()
        self.game.pause()
        self._stop_clock()

    def go_on(self) -> None:
        self.dismiss_caution()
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
            self._down[name], self._down_since[name] = action, time.perf_counter()
        if self.running:
            self._keys.press(action)
            self._schedule()

    def release(self, name: str) -> None:
        self._let_go()
        if name in self._down:
            self._catch_up()
            self._released = name
            self._release.start(_RELEASE_MS)

    def _new_keys(self, game: Blocks) -> HeldKeys:
        chosen = self._settings
        return HeldKeys(game, chosen.blocks_delay, chosen.blocks_rate, chosen.blocks_soft_drop)

    def _let_go(self) -> None:
        name, self._released = self._released, None
        action = self._down.pop(name, None) if name else None
        if action and action not in self._down.values():
            self._keys.release(action)

    # Time

    def _count_in(self, beat_ms: int = BEAT_MS) -> None:
        self.count, self._beat_ms = COUNT_FROM, beat_ms
        self._beat.start(beat_ms)
        self._tell_changed()

    def _count_down(self) -> None:
        self.count -= 1
        if self.count:
            self._beat.start(self._beat_ms)
        else:
            self.game.resume()
            self._keys = self._new_keys(self.game)
            self._run_clock()
            self._saver.changed()
            # The time that a key was held during the count-in counts towards its delay.
            for name, action in list(self._down.items()):
                self._keys.press(action, int(1000 * (time.perf_counter() - self._down_since[name])))
            self._schedule()
        self._tell_changed()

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
            self._keys.advance(self._read_clock() - self.game.now)

    def _stop_clock(self) -> None:
        super()._stop_clock()
        self._frame.cancel()
        self._beat.cancel()
        self.count = 0
        self._down.clear()
        self._tell_changed()

    # From one game to the next

    def shape_locked(self, shape: Piece, clear: Clear) -> None:
        self._play_begins()

    def _is_begun(self, game: Blocks) -> bool:
        return game.pieces > 0 and not game.over

    def _follow(self, game: Blocks) -> None:
        self._keys = self._new_keys(game)
