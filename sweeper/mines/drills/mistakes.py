"""Turn the mistakes of a game into positions to practise."""

from collections.abc import Iterator
from typing import NamedTuple

from sweeper.mines import Cell, Replay, cell_of, coach
from sweeper.mines.coach import NONE, Shape, explain, position_of, shape_of
from sweeper.mines.drills.making import Drill, UnprovenFlags
from sweeper.mines.solver import Position, solve
from sweeper.mines.tiles import COVERED
from sweeper.record import Record


class Mistake(NamedTuple):
    position: Position
    """The player saw this before the move, with their own flags, right or wrong."""
    cell: Cell


def mistakes_in(record: Record) -> Iterator[Drill | None]:
    """Yield a drill for each wrong move that was made while some cell was provably safe.

    Each move also yields None, so that a caller can stop in the middle of a long game.
    """
    replay = Replay(record)
    asked_at, last_answer = None, NONE
    for finding in coach.findings(replay.final):
        if finding.is_mistake:
            replay.seek(finding.place)
            position, opened = position_of(replay.game), replay.game.board.opened
            # Until another cell opens, further mistakes would have the very same answer.
            if opened != asked_at and solve(position).safe:
                drill = drill_of(Mistake(position, finding.cell))
                answer = drill.flags.cells if drill.flags else drill.reason.last.safe
                # A safe cell that the player kept overlooking is asked for only once.
                if answer.isdisjoint(last_answer):
                    asked_at, last_answer = opened, answer
                    yield drill
        yield None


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
    position, cell = mistake
    solution, unproven = solve(position), None
    reason = explain(position, solution.safe, cell, mine=False)
    flags = frozenset(coach.flags_around(position, cell)).difference(solution.mines)
    # A chord is the one move that is made on an open cell.
    if flags and position.tile(cell) < COVERED:
        refuted = flags.intersection(solution.safe)
        against = explain(position, refuted, cell, mine=False) if refuted else None
        doubts = coach.doubts_about(position, solution, sorted(flags))
        unproven = UnprovenFlags(cell, flags, against, doubts)
    return Drill(shape_of(reason.last), position, solution.safe, reason, cell, unproven)
