"""Repeats the keys that are held down, on the game's own time."""

import math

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
        self._next: dict[str, int] = {}
        """Each held key repeats next at this time. It is in microseconds, as Down can be quick."""
        self._lowered = 0
        """This many pieces had locked when Down was pressed."""

    @property
    def _repeating(self) -> list[str]:
        """Only the side that was pressed last repeats.

        In Classic, Down locks a piece. It stops repeating then, or it would drop the next.
        """
        sides = [action for action in self._next if action in _SIDES]
        lowers = self.game.rules.modern or self.game.pieces == self._lowered
        return sides[-1:] + ([Kind.DOWN] if lowers and Kind.DOWN in self._next else [])

    @property
    def due(self) -> int:
        """In this many milliseconds something happens with no further key."""
        waits = (self._next[action] - 1000 * self.game.now for action in self._repeating)
        return min([self.game.due, *(math.ceil(wait / 1000) for wait in waits if wait > 0)])

    def press(self, action: str, held_ms: int = 0) -> None:
        """A key went down, `held_ms` ago. One that is pressed in a pause is held on resuming."""
        game = self.game
        if action in self._next:
            return
        if action in _SIDES:
            self._next[action] = 1000 * (game.now + (max(self.delay - held_ms, 0) or self.rate))
        if action == Kind.DOWN:
            self._next[action], self._lowered = 1000 * game.now, game.pieces
        else:
            game.act(action)
        self._repeat()

    def release(self, action: str) -> None:
        before = self._repeating
        self._next.pop(action, None)
        for earlier in set(self._repeating).difference(before):
            self._next[earlier] = max(self._next[earlier], 1000 * (self.game.now + self.rate))
            self._repeat()

    def advance(self, ms: int) -> None:
        """Let time pass, with each repeat at its own millisecond whatever the step."""
        game = self.game
        until = game.now + ms
        self._repeat()
        while game.now < until and game.running:
            game.advance(min(self.due, until - game.now))
            self._repeat()

    def _repeat(self) -> None:
        """Make every repeat that is due. One that is blocked is made as soon as it can be."""
        while any(map(self._repeat_once, self._repeating)):
            pass

    def _repeat_once(self, action: str) -> bool:
        game, due, now = self.game, self._next[action], 1000 * self.game.now
        if due > now or not game.act(action):
            return False
        soft_drop = row_time(game.level) * self.soft_drop // 1000
        gap = soft_drop if action == Kind.DOWN else 1000 * self.rate
        # A fraction of a millisecond counts towards the next repeat, but time spent blocked does
        # not, or the piece would jump several rows once it is free.
        self._next[action] = (due if now - due < 1000 else now) + gap
        return True
