"""Brings a Record of Blocks to any moment."""

from bisect import bisect_right

from sweeper.blocks.game import Blocks, ShapeListener
from sweeper.blocks.ground import Clear
from sweeper.blocks.pieces import Piece
from sweeper.game import State, branch
from sweeper.record import Record

# A longer step makes a new game object, so that listeners are not told of every move between.
_LONGEST_STEP = 1000


class _Highlights(ShapeListener):
    def __init__(self, game: Blocks) -> None:
        self.found: list[tuple[int, Clear]] = []
        self._game = game

    def shape_locked(self, shape: Piece, clear: Clear) -> None:
        if clear.emptied or len(clear.rows) == 4 or (clear.spin and clear.rows):
            self.found.append((self._game.now, clear))


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.final = Blocks.from_record(record)
        self.game = Blocks.from_record(record, 0)
        """This is the game at the present moment. After a jump it is another object."""
        self._times = [move.time for move in record.moves]

    @property
    def count(self) -> int:
        return len(self.game.record.moves)

    def highlights(self) -> list[tuple[int, Clear]]:
        """List the fours, the spins that cleared rows and the emptied fields, with their times."""
        game = Blocks.from_record(self.record, 0)
        highlights = _Highlights(game)
        game.subscribe(highlights)
        for move in self.record.moves:
            game.play(move)
        return highlights.found

    def seek(self, ms: int) -> None:
        ms = min(ms, self.final.now)
        self._go(bisect_right(self._times, ms), ms)

    def step(self, direction: int) -> None:
        """Go to the next move (1), or back (-1) to the last one before this moment."""
        between = self.game.now > self._time_after(self.count)
        count = self.count if direction < 0 and between else self.count + direction
        count = min(max(count, 0), len(self._times))
        self._go(count, self._time_after(count))

    def practice(self) -> Record:
        """Start an unranked game from this moment, or from the last move before the end."""
        ended = self.game.state in (State.WON, State.LOST)
        game = Blocks.from_record(branch(self.record, self.count - ended, "replay"))
        if not ended:
            game.advance(self.game.now - game.now)
        game.pause()
        return game.record

    def _time_after(self, count: int) -> int:
        return self._times[count - 1] if count else 0

    def _go(self, count: int, ms: int) -> None:
        if count < self.count or not 0 <= ms - self.game.now <= _LONGEST_STEP:
            self.game = Blocks.from_record(self.record, count)
        for move in self.record.moves[self.count : count]:
            self.game.play(move)
        self.game.advance(ms - self.game.now)
