"""Choose a hint, and find the easiest reason for what the solver has found certain.

The solver says *that* a cell is safe. This module works as a player would, taking up a harder rule
only when the easier ones are spent, and so can say *why*. It never sees where the mines are.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import Literal, NamedTuple

from sweeper.mines import Cell
from sweeper.mines.coach.chains import by_chain, by_count
from sweeper.mines.coach.steps import (
    NONE,
    Cells,
    Number,
    Reason,
    Step,
    by_one,
    by_two,
    distance,
    given_by,
    mines_of,
)
from sweeper.mines.grid import Grid, PerCell, ones, where
from sweeper.mines.solver import Guess, Position, Solution, best_guess, solve
from sweeper.mines.tiles import COVERED, EDGE, FLAG

# Reasons are sought in squares of these sides, one after another.
_GLANCE, _NEARBY, _REACH = 13, 30, 100

_CROWDED = PerCell(lambda tile, flags: tile < COVERED and flags > tile)


def explain(position: Position, cells: Collection[Cell], near: Cell, *, mine: bool) -> Reason:
    """Find the easiest reason for one of `cells`, which are all certain mines or all safe.

    Among equally easy reasons, the one nearest to `near` is taken. On a large board, a reason close
    by goes before an easier one far off.
    """
    nearest = min(cells, key=lambda cell: distance(cell, near))
    # Most reasons lie close by, and finding them there costs the same on a board of any size.
    longest = max(position.rows, position.cols)
    for side in (_GLANCE, _NEARBY, _REACH) if longest > _NEARBY else (_REACH,):
        search = _Search(position, nearest, side, cells, near)
        search.use_patterns(pairs=False)
        if not search.answers:
            search.use_patterns(pairs=True)
        if not search.answers and side > _GLANCE:
            search.use_chains()
        if search.answers:
            break
    # The mine total is of use only to a search that has seen the whole board.
    if not search.answers and longest <= _REACH:
        search.use_count(position.mines, mine)
    if search.answers:
        return search.easiest()
    one = frozenset([nearest])
    step = Step("whole", (), NONE if mine else one, one if mine else NONE)
    return Reason((step,), one & search.flags)


def safe_at_a_glance(position: Position, around: Cell) -> set[Cell]:
    """Find the safe cells that the patterns show near a cell, whatever the board's size."""
    search = _Search(position, around, _GLANCE, (), around)
    search.use_patterns(pairs=True)
    return {cell for step in search.steps for cell in step.safe}


def rough_risk(position: Position, cell: Cell) -> float | None:
    """Return the highest share of its cells that a number beside this cell needs as mines."""
    search = _Search(position, cell, _GLANCE, (), cell)
    search.use_patterns(pairs=True)
    numbers = [number for number in search.numbers.values() if cell in number.cells]
    return max((number.need / len(number.cells) for number in numbers), default=None)


class _Search:
    """A search keeps what has been proved in a square of the board, and by which step."""

    def __init__(
        self, position: Position, centre: Cell, side: int, targets: Iterable[Cell], near: Cell
    ) -> None:
        self.near = near
        self.numbers, self.covered, self.flags = _read(position, centre, side)
        self.targets = self.covered.intersection(targets)
        self.over: dict[Cell, list[Cell]] = {}
        for number in self.numbers.values():
            for cell in number.cells:
                self.over.setdefault(cell, []).append(number.cell)
        self.steps: list[Step] = []
        self.efforts: list[int] = []
        self.proofs: dict[Cell, int] = {}
        self.answers: list[Step] = []
        # The numbers that have changed since each rule last looked at them.
        self._for_one = set(self.numbers)
        self._for_two = set(self.numbers)

    def use_patterns(self, *, pairs: bool) -> None:
        while self._for_one or (pairs and self._for_two):
            if self._for_one:
                changed, self._for_one = self._for_one, set()
                self._take(filter(None, map(by_one, self._live(changed))))
            else:
                changed, self._for_two = self._for_two, set()
                self._take(self._pairs(changed))

    def use_chains(self) -> None:
        self._take(by_chain(self._live(self.numbers), self.targets, self.flags, self.near))
        self.use_patterns(pairs=True)

    def use_count(self, total: int, mine: bool) -> None:
        settled = frozenset(self.proofs)
        mines = mines_of(self.steps) & settled
        numbers, left = self._live(self.numbers), total - len(mines)
        unknown = self.covered - settled
        for step in by_count(numbers, unknown, left, self.targets, mine, self.near):
            # Where mines run out, it does not matter which cells are safe far from the numbers.
            given = mines | given_by(*step.numbers) if step.effect == "over" else settled
            self.answers.append(step._replace(given=given))

    def easiest(self) -> Reason:
        last = min(self.answers, key=self._rank)
        needed: set[int] = set()
        unproved = [last]
        while unproved:
            new = {self.proofs[cell] for cell in unproved.pop().given} - needed
            needed |= new
            unproved += [self.steps[index] for index in new]
        steps = [self.steps[index] for index in sorted(needed)]
        # A step is dropped if another single number shows all of its mines and more.
        for step in [step for step in steps if step.obvious and last.rule != "count"]:
            if any(other.obvious and step.mines < other.mines for other in steps):
                steps.remove(step)
        steps = [*sorted(steps, key=lambda step: not step.obvious), last]
        named = NONE.union(*(s.cells for s in steps), *(n.cells for s in steps for n in s.numbers))
        return Reason(tuple(steps), named & self.flags)

    def _live(self, cells: Iterable[Cell]) -> list[Number]:
        return [self.numbers[cell] for cell in sorted(cells) if cell in self.numbers]

    def _pairs(self, changed: set[Cell]) -> Iterator[Step]:
        for number in self._live(changed):
            for other in self._live({other for cell in number.cells for other in self.over[cell]}):
                if other.cell > number.cell or other.cell not in changed:
                    yield from by_two(number, other, self.numbers)

    def _take(self, steps: Iterable[Step]) -> None:
        """Learn from steps that were all found on the same knowledge, the easiest first.

        A target is never built upon: a reason that passed through it would have ended there.
        """
        for step in sorted(steps, key=lambda step: (self._effort(step), len(step.cells))):
            cells = step.cells
            if not cells.isdisjoint(self.targets):
                self.answers.append(step)
            if new := [c for c in cells if c not in self.proofs and c not in self.targets]:
                flagged = step.mines and step.mines <= self.flags and step.safe <= self.targets
                self.efforts.append(0 if flagged or step.obvious else self._effort(step))
                for cell in new:
                    self.proofs[cell] = len(self.steps)
                    self._settle(cell, cell in step.mines)
                self.steps.append(step)

    def _settle(self, cell: Cell, mine: bool) -> None:
        one = {cell}
        for place in self.over[cell]:
            number = self.numbers[place]
            if rest := number.cells - one:
                mines = number.mines | one if mine else number.mines
                safe = number.safe if mine else number.safe | one
                self.numbers[place] = Number(place, number.shown, rest, mines, safe)
            else:
                del self.numbers[place]
        self._for_one.update(self.over[cell])
        self._for_two.update(self.over[cell])

    def _effort(self, step: Step) -> int:
        """Rate how much there is to read in a step and in the steps that it builds on."""
        own = 1 if step.rule == "one" else 3 if step.rule == "two" else 2 * len(step.numbers)
        if step.cases:
            own += 6
        elif step.rule == "chain" and not step.can_be_told:
            own += 30
        return own + sum(self.efforts[index] for index in {self.proofs[c] for c in step.given})

    def _rank(self, step: Step) -> tuple[int, int, int, int]:
        away = min(distance(cell, self.near) for cell in step.cells & self.targets)
        return self._effort(step), away, -len(step.pattern), len(step.given)


def _read(position: Position, centre: Cell, side: int) -> tuple[dict[Cell, Number], Cells, Cells]:
    """Read the numbers of a square that touch a covered cell, the covered cells and the flags."""
    square = product(_span(centre[0], side, position.rows), _span(centre[1], side, position.cols))
    block, tile = position.difficulty.block, position.tile
    numbers, covered = {}, set()
    for cell in square:
        if tile(cell) >= COVERED:
            covered.add(cell)
        elif around := frozenset([near for near in block(cell) if tile(near) >= COVERED]):
            numbers[cell] = Number(cell, tile(cell), around)
            covered |= around
    return numbers, frozenset(covered), frozenset(cell for cell in covered if tile(cell) == FLAG)


def _span(centre: int, side: int, length: int) -> range:
    start = max(min(centre - side // 2, length - side), 0)
    return range(start, min(start + side, length))


class Hint(NamedTuple):
    kind: Literal["safe", "wrong-flag", "guess", "done"]
    reason: Reason | None = None
    crowded: Number | None = None
    """This number has too many flags, its `cells`, and it is not known which is wrong."""
    guess: Guess | None = None
    flagged: bool = False
    """This is true if the player has a flag on the guess."""
    least_risk: float = 0.0
    exact: bool = True


def hint_for(
    position: Position, near: Cell | None = None, solution: Solution | None = None
) -> Hint:
    """Point out a flag that the numbers refute, before it does harm, or else the next move."""
    solution = solution or solve(position)
    near = near or position.middle
    if wrong := [cell for cell in solution.safe if position.tile(cell) == FLAG]:
        return Hint("wrong-flag", explain(position, wrong, near, mine=False), exact=solution.exact)
    if crowded := _crowded(position, near):
        return Hint("wrong-flag", crowded=crowded, exact=solution.exact)
    return next_move(position, near, solution)


def next_move(position: Position, near: Cell, solution: Solution) -> Hint:
    """Find the easiest safe cell and why it is safe, or else the best guess."""
    if solution.safe:
        reason = explain(position, solution.safe, near, mine=False)
        return Hint("safe", reason, exact=solution.exact)
    guess = best_guess(position)
    if guess is None:
        return Hint("done")
    least = min(min(filter(None, row), default=1.0) for row in solution.probabilities)
    flagged = position.tile(guess.cell) == FLAG
    return Hint("guess", guess=guess, flagged=flagged, least_risk=least, exact=solution.exact)


def _crowded(position: Position, near: Cell) -> Number | None:
    grid = Grid(position.rows, position.cols)
    tiles = grid.with_guards(position.tiles, EDGE)
    crowded = map(grid.cell, ones(_CROWDED(tiles, grid.block_sums(where(tiles, FLAG)))))
    cell = min(crowded, key=lambda cell: distance(cell, near), default=None)
    if cell is None:
        return None
    return Number(cell, tiles[grid.index(cell)], frozenset(position.flags_around(cell)))
