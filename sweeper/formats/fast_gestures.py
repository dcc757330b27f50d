"""The gesture machine of live play, made quick enough to import thousands of replays."""

from sweeper.game import ENDED
from sweeper.mines import UNITS, Gestures, Kind
from sweeper.mines.game import FARTHEST
from sweeper.mines.gestures import MAX_WITH_PATH, SAMPLE_MS
from sweeper.record import Move

# Looking a member up on its enum is slow in Python 3.11.
_POINT = Kind.POINT
# This makes a Move in a third of the time that calling its class takes.
_new = tuple.__new__


class FastGestures(Gestures):
    """Gives the same Record as `Gestures`, for a game that has no listener and is never paused.

    Nine moves in ten only move the pointer or hold a button, and change no cell. They go straight
    into the Record without the engine's checks, so the caller must give ints and times in order.
    """

    def move_along(self, path: list[tuple[int, int, int]]) -> None:
        """Do what `move` would do for each x, y and time."""
        game, held = self.game, bool(self._held)
        crowded = len(game.record.moves) + 3 * len(path) >= MAX_WITH_PATH
        if crowded or not game.running or not game.pointer:
            for place in path:
                self.move(*place)
            return
        sampled_at, rested = self._sampled_at, self._unsampled
        col, row = game.pointer[0] // UNITS, game.pointer[1] // UNITS
        for place in path:
            x, y, time = place
            if held and (x // UNITS != col or y // UNITS != row):
                self._sampled_at, self._unsampled = sampled_at, rested
                self.move(x, y, time)
                sampled_at, rested = self._sampled_at, self._unsampled
                col, row = x // UNITS, y // UNITS
            elif time - sampled_at < SAMPLE_MS:
                rested = place
            else:
                if rested and time - rested[2] >= SAMPLE_MS:
                    self._record_point(rested[0], rested[1], max(rested[2], game.now))
                self._record_point(x, y, time)
                sampled_at, rested = time, None
        self._sampled_at, self._unsampled = sampled_at, rested

    def _record_point(self, x: int, y: int, time: int) -> None:
        game = self.game
        # A file can place the pointer farther off than a Record may.
        near = -FARTHEST <= x <= FARTHEST and -FARTHEST <= y <= FARTHEST
        place = (x, y) if near else (-FARTHEST, -FARTHEST)
        if place != game.pointer and game.state not in ENDED:
            game.pointer, game.now = place, time
            game.record.moves.append(_new(Move, (time, _POINT, place, b"")))

    def _record_press(self, press: Kind, time: int) -> None:
        game = self.game
        if game.state not in ENDED:
            game.press, game.now = press, time
            game.record.moves.append(_new(Move, (time, press, (), b"")))
