"""The mistakes of a game, as positions to try again."""

from collections.abc import Iterator
from typing import NamedTuple

from sweeper.mines.analysis.position import Position
from sweeper.mines.analysis.review import findings, position_of
from sweeper.mines.analysis.solver import solve
from sweeper.mines.analysis.verdict import Verdict
from sweeper.mines.difficulty import Cell
from sweeper.mines.game import Minesweeper
from sweeper.record import Record

_AVOIDABLE = (Verdict.WRONG_FLAG, Verdict.KNOWN_MINE, Verdict.NEEDLESS_GUESS)


class Mistake(NamedTuple):
    position: Position
    """What the player saw before the move, with their own flags, right or wrong."""
    cell: Cell
    """Where the move was made."""


def mistakes(record: Record) -> Iterator[Mistake | None]:
    """Each wrong move that was made while some cell was provably safe, in the order of play.

    Every other move yields None, so that a caller can stop in the middle of a long game.
    """
    replayed = Minesweeper.from_record(record, 0)
    asked_at = None
    for finding in findings(Minesweeper.from_record(record)):
        mistake = None
        if finding.verdict in _AVOIDABLE:
            for move in record.moves[len(replayed.record.moves) : finding.place]:
                replayed.play(move)
            position = position_of(replayed)
            # Until another cell opens, further mistakes would have the very same answer.
            if replayed.board.opened != asked_at and solve(position).safe:
                asked_at = replayed.board.opened
                mistake = Mistake(position, finding.cell)
        yield mistake
