"""Make the positions to practise on, and lead a player through them. docs/training.md has more.

For the drill of a shape, a small game is dealt and played by every means except that shape. If
that leaves the shape as the easiest way on, the position is cut out of the game at that moment.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from sweeper.mines import Cell, Layout
from sweeper.mines.coach import (
    NONE,
    Cells,
    Doubt,
    Number,
    Reason,
    Shape,
    Step,
    by_two,
    doubts_about,
    explain,
    findings,
    judge_loss,
    position_of,
)
from sweeper.mines.generator.cell_sets import CellSet, CellSets, pick, sample, spots, without
from sweeper.mines.replay import Replay
from sweeper.mines.solver import Position, solve
from sweeper.mines.tiles import COVERED, EDGE, FLAG
from sweeper.record import Record

SIDE = 8
MINES = 12

# There are only a few openings smaller than this, and a player would learn them by heart.
_LEAST_OPEN = 12
_SETS = CellSets(SIDE, SIDE)
_BEYOND_PAIRS = (Shape.CORNERS, Shape.CHAIN, Shape.COUNT)
# Few games hold these shapes, so a game is played only if one of its rows has the digits.
_DIGITS = {Shape.ONE_TWO_ONE: bytes([1, 2, 1]), Shape.ONE_TWO_TWO_ONE: bytes([1, 2, 2, 1])}


class Drill(NamedTuple):
    position: Position
    safe: list[Cell]
    reason: Reason
    mistake: Cell | None = None
    """If the position is from the player's own game, they went wrong on this cell."""
    flags: Cells = NONE
    """A chord trusted these flags without proof. The task is then to take one of them off."""
    doubts: Sequence[Doubt] = ()
    """These are the odds of those flags."""


def make_drill(shape: Shape, rng: Random) -> Drill:
    while True:
        for position in _candidates(shape, rng):
            if drill := _as_drill(_turned(position, rng), shape):
                return drill


def mixed_shapes(rng: Random) -> Iterator[Shape]:
    """Yield shapes without end, so that every shape comes once before any comes again."""
    while True:
        yield from sorted(Shape, key=lambda _shape: rng.random())


def _turned(position: Position, rng: Random) -> Position:
    """Turn and mirror a square board in one of the eight ways."""
    tiles = position.tiles
    rows = [tiles[start : start + SIDE] for start in range(0, SIDE * SIDE, SIDE)]
    if rng.random() < 0.5:
        rows = [tiles[col::SIDE] for col in range(SIDE)]
    if rng.random() < 0.5:
        rows.reverse()
    if rng.random() < 0.5:
        rows = [row[::-1] for row in rows]
    return Position(SIDE, SIDE, MINES, b"".join(rows))


def _as_drill(position: Position, shape: Shape) -> Drill | None:
    safe = solve(position).safe
    if not safe or _passes_by_luck(position, _SETS.of_cells(safe)):
        return None
    reason = explain(position, safe, position.middle, mine=False)
    earlier = reason.steps[:-1]
    if reason.last.shape != shape or not all(step.obvious for step in earlier):
        return None
    if not reason.last.can_be_told:
        return None
    # Finding more than one mine without a flag would take longer than the shape itself.
    if sum(not step.mines <= reason.flags for step in earlier) > 1:
        return None
    return Drill(position, safe, reason)


def _passes_by_luck(position: Position, safe: CellSet) -> bool:
    """Luck passes if most of the covered cells are safe, or most of those that touch a number."""
    tiles = [(divmod(index, SIDE), tile) for index, tile in enumerate(position.tiles)]
    covered = _SETS.of_cells(cell for cell, tile in tiles if tile == COVERED)
    front = covered & _SETS.around(_SETS.of_cells(cell for cell, tile in tiles if tile < COVERED))
    return any(2 * (cells & safe).bit_count() > cells.bit_count() for cells in (covered, front))


def _candidates(shape: Shape, rng: Random) -> Iterator[Position]:
    """Play a new game, and yield each position in which the shape may be the only way on.

    The player knows the rules for one and two numbers, and always guesses right.
    """
    around, opened, known_mines = _SETS.around, pick(_SETS.all, rng), 0
    mines = sample(without(_SETS.all, around(opened)), MINES, rng)
    numbers = Layout(SIDE, SIDE, _SETS.plane(mines)).numbers
    if _DIGITS.get(shape, b"") not in numbers:
        return
    while unopened := _SETS.all ^ mines ^ opened:
        # A mine is flagged once it touches a number that has no safe cell left to open.
        flags = around(without(opened, around(unopened))) & mines
        known_mines |= flags
        grown = opened.bit_count() >= _LEAST_OPEN
        satisfied = without(opened, around(mines ^ known_mines))
        if safe := around(satisfied) & unopened:
            beside_blanks = around(without(opened, around(mines))) & unopened
            if shape == Shape.SINGLE and grown and not beside_blanks:
                # Without the flags, the player first has to find a mine by a single number.
                yield _position(numbers, opened, flags if rng.random() < 0.5 else 0)
            opened |= beside_blanks or safe
            continue
        steps = _pair_steps(mines, opened, known_mines)
        wanted = [set(s.numbers) for s in steps if s.safe and s.shape == shape]
        # The two ends of a 1-2-1 are steps too, but they are part of what is wanted.
        others = [s for s in steps if not any(set(s.numbers) <= each for each in wanted)]
        if grown and not others and (wanted or shape in _BEYOND_PAIRS):
            yield _position(numbers, opened, flags)
        if steps:
            step = (others or steps)[0]
            opened |= _SETS.of_cells(step.safe)
            known_mines |= _SETS.of_cells(step.mines)
        else:
            opened |= pick(around(opened) & unopened or unopened, rng)


def _pair_steps(mines: CellSet, opened: CellSet, known_mines: CellSet) -> list[Step]:
    in_doubt, numbers = _SETS.all ^ opened ^ known_mines, {}
    for spot in spots(opened & _SETS.around(in_doubt)):
        cell, block = divmod(spot, _SETS.stride), _SETS.around(1 << spot)
        shown = (block & mines).bit_count()
        numbers[cell] = Number(cell, shown, _cells(block & in_doubt), _cells(block & known_mines))
    pairs = ((a, b) for a, b in combinations(numbers.values(), 2) if a.cells & b.cells)
    return [step for one, other in pairs for step in by_two(one, other, numbers)]


def _position(numbers: bytes, opened: CellSet, flags: CellSet) -> Position:
    digits = numbers.translate(None, bytes([EDGE]))
    cells = zip(digits, _SETS.plane(opened), _SETS.plane(flags), strict=True)
    tiles = (digit if is_open else FLAG if flag else COVERED for digit, is_open, flag in cells)
    return Position(SIDE, SIDE, MINES, bytes(tiles))


def _cells(cells: CellSet) -> Cells:
    return frozenset(divmod(spot, _SETS.stride) for spot in spots(cells))


# The player's own mistakes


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
    for finding in findings(replay.final):
        if finding.is_mistake:
            replay.seek(finding.place)
            position, opened = position_of(replay.game), replay.game.board.opened
            # Until another cell opens, further mistakes would have the very same answer.
            if opened != asked_at and solve(position).safe:
                drill = drill_of(Mistake(position, finding.cell))
                answer = drill.flags or drill.reason.last.safe
                # A safe cell that the player kept overlooking is asked for only once.
                if answer.isdisjoint(last_answer):
                    asked_at, last_answer = opened, answer
                    yield drill
        yield None


def missed_shape(record: Record) -> Shape | None:
    """Find the shape that would have kept the player from losing, if any would have.

    That is the one that showed the mine, or else the easiest that showed a safe cell.
    """
    finding, before = judge_loss(record)
    if not finding.is_mistake:
        return None
    position, cell = position_of(before), finding.cell
    solution = solve(position)
    mine = cell in solution.mines
    if not (mine or solution.safe):
        return None
    reason = explain(position, [cell] if mine else solution.safe, cell, mine=mine)
    return max((step.shape for step in reason.steps), key=list(Shape).index)


def drill_of(mistake: Mistake) -> Drill:
    """The drill's reason refutes a trusted flag, or else is the easiest near the mistake."""
    position, cell = mistake
    solution, flags = solve(position), NONE
    # A chord is the one move that is made on an open cell.
    if position.tile(cell) < COVERED:
        flags = frozenset(position.flags_around(cell)).difference(solution.mines)
    reason = explain(position, flags.intersection(solution.safe) or solution.safe, cell, mine=False)
    doubts = doubts_about(position, solution, sorted(flags))
    return Drill(position, solution.safe, reason, cell, flags, doubts)


# The course

GOALS_MS = {
    Shape.SINGLE: 6000,
    Shape.ONE_ONE: 8000,
    Shape.ONE_TWO: 8000,
    Shape.ONE_TWO_ONE: 6000,
    Shape.ONE_TWO_TWO_ONE: 6000,
    Shape.REDUCED: 12_000,
    Shape.HOLE: 12_000,
    Shape.TRIANGLE: 15_000,
    Shape.CORNERS: 20_000,
    Shape.CHAIN: 40_000,
    Shape.COUNT: 25_000,
}
"""The shapes are taught in this order, and each is up to speed at its time."""

ROUND = 10
"""A round has this many drills, and a shape is judged by as many of its latest tries."""
ENOUGH_RIGHT = 8
LONGEST_MS = 120_000
"""A longer try counts as this long, as the player has probably walked away."""
_OFTEN = 3
# Whoever has cleared one of these levels misreads its shapes only out of haste.
_SHOWN_BY_A_WIN = {
    "intermediate": {Shape.SINGLE},
    "expert": {Shape.SINGLE, Shape.ONE_ONE, Shape.ONE_TWO},
}


class Try(NamedTuple):
    """A try is one drill as it was played. It is `solved` by a right first click without help."""

    shape: Shape
    at: int
    """This is in milliseconds since 1970."""
    time_ms: int
    solved: bool


class Form(NamedTuple):
    """A form sums up the speed and accuracy of some tries."""

    tries: int
    right: int
    time_ms: float | None
    """This is the median time of the tries that were right."""


def form_of(tries: Sequence[Try]) -> Form:
    times = [one.time_ms for one in tries if one.solved]
    return Form(len(tries), len(times), median(times) if times else None)


class Course:
    """A course holds one player's tries, which must be added oldest first."""

    def __init__(self, tries: Iterable[Try] = (), levels_won: Iterable[str] = ()) -> None:
        self._shown = {shape for level in levels_won for shape in _SHOWN_BY_A_WIN.get(level, ())}
        self.tries: dict[Shape, list[Try]] = {shape: [] for shape in GOALS_MS}
        self.passed: set[Shape] = set()
        """These shapes have been up to speed at some time. A bad day takes none away."""
        for one in tries:
            self.add(one)

    def add(self, one: Try) -> None:
        self.tries[one.shape].append(one)
        if one.shape not in self.passed:
            tries, right, time_ms = self.latest(one.shape)
            if tries == ROUND and right >= ENOUGH_RIGHT and (time_ms or 0) <= GOALS_MS[one.shape]:
                self.passed.add(one.shape)

    def latest(self, shape: Shape) -> Form:
        return form_of(self.tries[shape][-ROUND:])

    def trend(self, shape: Shape) -> list[Form]:
        """Return the form of the latest tries, after that of the first if there are two rounds."""
        tries = self.tries[shape]
        first = [form_of(tries[:ROUND])] if len(tries) >= 2 * ROUND else []
        return [*first, self.latest(shape)] if tries else []

    @property
    def known(self) -> set[Shape]:
        """The player is not sent to these shapes, since drills or wins show that they know them."""
        return self.passed | self._shown

    def suggestion(self, missed: Counter[Shape]) -> Shape | None:
        """Choose the unknown shape that cost the most games, if it often did, or else the first."""
        often = [shape for shape, games in missed.most_common() if games >= _OFTEN]
        return next((shape for shape in (*often, *GOALS_MS) if shape not in self.known), None)

    @property
    def tried(self) -> list[Shape]:
        """Return the shapes that the player has met, the weakest first."""
        return sorted(filter(self.tries.get, GOALS_MS), key=self._weakness, reverse=True)

    def mixed_round(self, rng: Random) -> list[Shape]:
        """The nth weakest shape comes 1/n as often as the weakest."""
        shapes = self.tried or [Shape.SINGLE]
        return rng.choices(shapes, [1 / rank for rank in range(1, len(shapes) + 1)], k=ROUND)

    def _weakness(self, shape: Shape) -> float:
        """Return the mean time as a multiple of the goal. A miss adds twice the goal."""
        latest = self.tries[shape][-ROUND:]
        return fmean(one.time_ms / GOALS_MS[shape] + 2 * (not one.solved) for one in latest)
