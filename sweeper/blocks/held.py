"""Repeats the keys that are held down, on the game's own time."""

from sweeper.blocks.game import Blocks, Kind
from sweeper.blocks.modes import row_time

_SIDES = (Kind.LEFT, Kind.RIGHT)


class HeldKeys:
    """Passes keys to a game. Advance the game through this object, so that held keys repeat.

    A side repeats after `delay` ms and then every `rate` ms. At 0 it moves as far as it can.
    Down takes `soft_drop` ms for a row at level 1, and speeds up with the level as falling does.
    """

    def __init__(self, game: Blocks, delay: int, rate: int, soft_drop: int = 50) -> None:
        self.game = game
        self.delay = delay
        self.rate = rate
        self.soft_drop = soft_drop
        self._sides: dict[str, int] = {}
        """Each held side repeats next at this time. Only the one pressed last moves the piece."""
        self._down_at: int | None = None
        """Down repeats next at this time. It is in microseconds, as Down can be that quick."""

    @property
    def _side(self) -> str | None:
        return next(reversed(self._sides), None)

    @property
    def due(self) -> int:
        """In this many milliseconds something happens with no further key."""
        now = self.game.now
        waits = [self.game.due]
        if (side := self._side) and self._sides[side] > now:
            waits.append(self._sides[side] - now)
        if self._down_at is not None and self._down_at > 1000 * now:
            waits.append(-((1000 * now - self._down_at) // 1000))
        return min(waits)

    def press(self, action: str, held_ms: int = 0) -> None:
        """A key went down, `held_ms` ago. One that is pressed in a pause is held on resuming."""
        game = self.game
        if action in self._sides or (action == Kind.DOWN and self._down_at is not None):
            return
        if action == Kind.DOWN:
            self._down_at = 1000 * game.now
        elif action in _SIDES:
            self._sides[action] = game.now + (max(self.delay - held_ms, 0) or self.rate)
            game.act(action)
        else:
            game.act(action)
        self._repeat()

    def release(self, action: str) -> None:
        if action == Kind.DOWN:
            self._down_at = None
        elif action in self._sides:
            steered = action == self._side
            del self._sides[action]
            if steered and (earlier := self._side):
                self._sides[earlier] = max(self._sides[earlier], self.game.now + self.rate)
                self._repeat()

    def advance(self, ms: int) -> None:
        """Let time pass, with each repeat at its own millisecond whatever the step."""
        game = self.game
        until = game.now + ms
        self._repeat()
        while game.now < until and not (game.over or game.paused):
            pieces = game.pieces
            game.advance(min(self.due, until - game.now))
            self._forget_down(pieces)
            self._repeat()

    def _repeat(self) -> None:
        """Make every repeat that is due. One that is blocked is made as soon as it can be."""
        while self._shift() or self._sink():
            pass

    def _shift(self) -> bool:
        game, side = self.game, self._side
        if not (side and self._sides[side] <= game.now and game.act(side)):
            return False
        self._sides[side] = game.now + self.rate
        return True

    def _sink(self) -> bool:
        game, pieces = self.game, self.game.pieces
        if self._down_at is None or self._down_at > 1000 * game.now or not game.down():
            return False
        # A fraction of a millisecond counts towards the next repeat, but time spent blocked does
        # not, or the piece would jump several rows once it is free.
        late = self._down_at <= 1000 * (game.now - 1)
        self._down_at = (1000 * game.now if late else self._down_at) + (
            row_time(game.level) * self.soft_drop // 1000
        )
        self._forget_down(pieces)
        return True

    def _forget_down(self, pieces: int) -> None:
        """In Classic, Down locks a piece. It stops repeating then, or it would drop the next."""
        if self.game.pieces != pieces and not self.game.rules.modern:
            self._down_at = None
