"""Turn the mistakes of a game into positions to practise, and explain a wrong answer."""

from collections.abc import Iterator
from typing import NamedTuple

from sweeper.mines import Cell, Minesweeper, cell_of, coach
from sweeper.mines.coach import NONE, Cells, Doubt, Reason, Shape, explain, position_of, shape_of
from sweeper.mines.drills.making import Drill
from sweeper.mines.solver import Position, solve
from sweeper.mines.tiles import COVERED
from sweeper.record import Record


class Mistake(NamedTuple):
    position: Position
    """The player saw this before the move, with their own flags, right or wrong."""
    cell: Cell


class UnprovenFlags(NamedTuple):
    """A chord trusted these flags though nothing proved them."""

    number: Cell
    cells: Cells
    reason: Reason | None
    """This says why one of them is on a safe cell, if the numbers show that."""
    doubts: tuple[Doubt, ...]


class WrongAnswer(NamedTuple):
    cell: Cell
    risk: float
    exact: bool
    reason: Reason | None
    """This says why the cell is a mine, if it certainly is one."""


def mistakes_in(record: Record) -> Iterator[Mistake | None]:
    """Yield each wrong move that was made while some cell was provably safe.

    Every other move yields None, so that a caller can stop in the middle of a long game.
    """
    replayed = Minesweeper.from_record(record, 0)
    asked_at, last_answer = None, NONE
    for finding in coach.findings(Minesweeper.from_record(record)):
        mistake = None
        if finding.is_mistake:
            for move in record.moves[len(replayed.record.moves) : finding.place]:
                replayed.play(move)
            position = position_of(replayed)
            # Until another cell opens, further mistakes would have the very same answer.
            if replayed.board.opened != asked_at and solve(position).safe:
                candidate = Mistake(position, finding.cell)
                flags = unproven_flags(candidate)
                answer = flags.cells if flags else drill_of(candidate).reason.last.safe
                # A safe cell that the player kept overlooking is asked for only once.
                if answer.isdisjoint(last_answer):
                    mistake, asked_at, last_answer = candidate, replayed.board.opened, answer
        yield mistake


def missed_shape(record: Record) -> Shape | None:
    """Find the shape that would have kept the player from losing, if any would have.

    That is the one that showed the mine, or else the easiest that showed a safe cell.
    """
    before, move = coach.before_loss(record), record.moves[-1]
    if not coach.judge_move(before, move).is_mistake:
        return None
    position, cell = position_of(before), cell_of(move)
    solution = solve(position)
    mine = cell in solution.mines
    if not (mine or solution.safe):
        return None
    reason = explain(position, [cell] if mine else solution.safe, cell, mine=mine)
    return max(map(shape_of, reason.steps), key=list(Shape).index)


def drill_of(mistake: Mistake) -> Drill:
    """The drill's reason is the easiest one near the place of the mistake."""
    safe = solve(mistake.position).safe
    reason = explain(mistake.position, safe, mistake.cell, mine=False)
    return Drill(shape_of(reason.last), mistake.position, safe, reason)


def unproven_flags(mistake: Mistake) -> UnprovenFlags | None:
    """Only a chord has any. It is the one move that is made on an open cell."""
    position, number = mistake
    solution = solve(position)
    flags = frozenset(coach.flags_around(position, number)).difference(solution.mines)
    if position.tile(number) >= COVERED or not flags:
        return None
    refuted = flags.intersection(solution.safe)
    reason = explain(position, refuted, number, mine=False) if refuted else None
    doubts = coach.doubts_about(position, solution, sorted(flags))
    return UnprovenFlags(number, flags, reason, doubts)


def wrong_answer(position: Position, cell: Cell) -> WrongAnswer:
    """Find what is wrong with a covered cell that is not provably safe."""
    solution = solve(position)
    reason = explain(position, [cell], cell, mine=True) if cell in solution.mines else None
    return WrongAnswer(cell, solution.risk(cell), solution.exact, reason)
