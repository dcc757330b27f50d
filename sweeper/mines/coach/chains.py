"""Make the deductions that take many numbers or the mine total, from as few numbers as will do."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from sweeper.mines import Cell
from sweeper.mines.coach.steps import (
    NONE,
    Case,
    Cells,
    Effect,
    Link,
    Number,
    Step,
    cells_of,
    distance,
    given_by,
)
from sweeper.mines.rules import LONGEST_SIDE
from sweeper.mines.solver.counting import Budget, Clue, TooComplex, count, webs

_BUDGET = 400_000
# Cutting down is the costly part, so only the cells nearest to the player get it.
_CHAINS_TRIED = 6
_COUNTS_TRIED = 2
# Past this many numbers, following them one by one is easier than adding them up.
_SHORT_CHAIN = 3


def by_chain(numbers: Sequence[Number], targets: Cells, flags: Cells, near: Cell) -> Iterator[Step]:
    """Prove the targets that need no mine total, and cells that may lead to them more simply."""
    layouts = _Layouts()
    by_spot = {_spot(number.cell): number for number in numbers}
    settled: list[tuple[Cell, bool, list[Number]]] = []
    for clues in sorted(webs([_clue(number) for number in numbers]), key=len):
        web = [by_spot[clue.spot] for clue in clues]
        if inside := cells_of(web) & targets:
            if (found := layouts.certain(clues)) is None:
                # In a web that is too complex to count, a supposition may still settle a target.
                tries = product(_nearest_first(inside, near)[:_CHAINS_TRIED], (False, True))
                found = {cell: mine for cell, mine in tries if _refute(web, cell, not mine)}
            if any(cell in targets for cell in found):
                settled += [(cell, mine, web) for cell, mine in found.items()]
    settled.sort(key=lambda entry: (distance(entry[0], near), entry[0]))
    wanted = [entry for entry in settled if entry[0] in targets]
    # Flagged mines come first, because a reason need not explain a mine that the player knows.
    helpful = sorted((e for e in settled if e[0] not in targets), key=lambda e: e[0] not in flags)
    for cell, mine, web in wanted[:_CHAINS_TRIED] + helpful[:_CHAINS_TRIED]:
        with suppress(TooComplex):
            yield _chain(web, cell, mine, layouts)


def by_count(
    numbers: Sequence[Number], unknown: Cells, left: int, targets: Cells, mine: bool, near: Cell
) -> Iterator[Step]:
    """Prove the targets that follow from `left` mines lying among the `unknown` cells."""
    layouts = _Layouts()

    def possible(cell: Cell, kept: Sequence[Number]) -> tuple[set[int], int]:
        """Suppose the opposite. Return the totals under the numbers, and the room elsewhere."""
        return layouts.totals(kept, cell, not mine), len(unknown) - len(cells_of(kept) | {cell})

    def proves(cell: Cell, kept: Sequence[Number]) -> bool:
        totals, room = possible(cell, kept)
        return not any(total <= left <= total + room for total in totals)

    def step_for(cell: Cell) -> Step:
        # The plainest count is of numbers that touch neither the cell nor each other's cells.
        order = sorted(numbers, key=lambda n: (cell not in n.cells, n.need / len(n.cells), n.cell))
        kept = sorted(_cut_down(order, partial(proves, cell)))
        totals, room = possible(cell, kept)
        effect: Effect | None = None
        if totals and min(totals) > left:
            effect = "over"
        elif totals and max(totals) + room < left:
            effect = "short"
        outside = unknown - cells_of(kept)
        cells = outside if cell in outside else frozenset([cell])
        safe, mines = (NONE, cells) if mine else (cells, NONE)
        return Step("count", tuple(kept), safe, mines, effect=effect, left=left)

    interior = _nearest_first(targets - cells_of(numbers), near)
    for cell in interior[:1] or _nearest_first(targets, near)[:_COUNTS_TRIED]:
        with suppress(TooComplex):
            if proves(cell, numbers):
                yield step_for(cell)


class _Layouts:
    """This counts layouts within one budget, and counts no web twice."""

    def __init__(self) -> None:
        self._budget = Budget(_BUDGET)
        self._totals: dict[frozenset[Clue], list[int]] = {}

    def certain(self, web: list[Clue]) -> dict[Cell, bool] | None:
        """Map each cell that is the same in every layout to whether it is a mine."""
        try:
            tally = count(web, self._budget)
        except TooComplex:
            self._budget = Budget(max(self._budget.left, _BUDGET // 4))
            return None
        return {divmod(spot, LONGEST_SIDE): mine for spot, mine in tally.certain().items()}

    def totals(self, numbers: Iterable[Number], cell: Cell, mine: bool) -> set[int]:
        """Return how many mines the numbers' cells can hold with `cell`, if that is as supposed."""
        clues = [Clue(-1, (_spot(cell),), int(mine)), *map(_clue, numbers)]
        self._budget.spend(5 * len(clues))
        totals = {0}
        for web in webs(clues):
            key = frozenset(web)
            if key not in self._totals:
                tally = count(web, self._budget)
                self._totals[key] = [n for n, ways in enumerate(tally.ways, tally.least) if ways]
            totals = {total + more for total in totals for more in self._totals[key]}
        return totals


def _chain(web: list[Number], cell: Cell, mine: bool, layouts: _Layouts) -> Step:
    def proves(numbers: Sequence[Number]) -> bool:
        return not layouts.totals(numbers, cell, not mine)

    numbers = [link.number for link in _refute(web, cell, not mine)]
    if not numbers:
        outward = sorted(web, key=lambda number: (distance(number.cell, cell), number.cell))
        size = 4
        while size < len(outward) and not proves(outward[:size]):
            size += size // 2
        numbers = outward[:size]
    numbers = _cut_down(numbers[::-1], proves)
    links = _refute(numbers, cell, not mine)
    if (len(numbers) <= _SHORT_CHAIN or not links) and (
        step := _as_two_sides(sorted(numbers), cell)
    ):
        return step
    numbers = [link.number for link in links] or sorted(numbers)
    links, cases = (links, ()) if links else _refute_by_cases(numbers, cell, not mine)
    safe, mines = (NONE, frozenset([cell])) if mine else (frozenset([cell]), NONE)
    return Step("chain", tuple(numbers), safe, mines, given_by(*numbers), links=links, cases=cases)


def _as_two_sides(numbers: list[Number], cell: Cell) -> Step | None:
    """Apply the rule for two numbers, if these fall into two sides that can each stand for one."""
    sides: tuple[list[Number], list[Number]] = ([numbers[0]], [])
    placed = [(numbers[0], 0)]
    for number, side in placed:
        for other in numbers:
            if other is not number and other.cells & number.cells:
                if other in sides[side]:
                    return None
                if other not in sides[1 - side]:
                    sides[1 - side].append(other)
                    placed.append((other, 1 - side))
    for first, second in (sides, sides[::-1]):
        mines, safe = cells_of(first) - cells_of(second), cells_of(second) - cells_of(first)
        more = sum(number.need for number in first) - sum(number.need for number in second)
        if more == len(mines) and cell in mines | safe:
            ordered = (*sorted(first), *sorted(second))
            return Step("chain", ordered, safe, mines, given_by(*numbers), split=len(first))
    return None


def _cut_down(numbers: list[Number], proves: Callable[[Sequence[Number]], bool]) -> list[Number]:
    """Drop each number that the rest can do without, trying the first ones first."""
    for number in list(numbers):
        others = [other for other in numbers if other is not number]
        if proves(others):
            numbers = others
    return numbers


class _Supposition:
    """This follows what is supposed of some cells, by the rule for one number alone."""

    def __init__(self, numbers: Sequence[Number]) -> None:
        self.links: list[Link] = []
        self.is_mine: dict[Cell, bool] = {}
        # For each supposed cell, these are the indexes of the links that led to it.
        self._origins: dict[Cell, set[int]] = {}
        self._over: dict[Cell, list[Number]] = {}
        for number in numbers:
            for cell in number.cells:
                self._over.setdefault(cell, []).append(number)

    def follow(self, cell: Cell, mine: bool) -> list[int]:
        """Suppose one more cell, and return the indexes of the links to a contradiction, if any."""
        is_mine, origins = self.is_mine, self._origins
        is_mine[cell], origins[cell] = mine, set()
        queue = deque(self._over.get(cell, ()))
        while queue:
            number = queue.popleft()
            mines = [c for c in number.cells if is_mine.get(c)]
            safe = [c for c in number.cells if is_mine.get(c) is False]
            need, free = number.need - len(mines), sorted(number.cells.difference(is_mine))
            if 0 < need < len(free) or need == len(free) == 0:
                continue
            cause = frozenset(mines if need <= 0 else safe)
            used = {len(self.links)}.union(*(origins[c] for c in cause))
            if not 0 <= need <= len(free):
                self.links.append(Link(number, "over" if need < 0 else "short", cause))
                return sorted(used)
            self.links.append(Link(number, "tight" if need else "full", cause))
            for neighbour in free:
                is_mine[neighbour], origins[neighbour] = need > 0, used
                queue.extend(self._over[neighbour])
        return []


def _refute(numbers: Sequence[Number], cell: Cell, mine: bool) -> tuple[Link, ...]:
    """Follow a supposition from number to number. Return the links if one cannot be met."""
    supposition = _Supposition(numbers)
    return tuple(supposition.links[index] for index in supposition.follow(cell, mine))


def _refute_by_cases(
    numbers: Sequence[Number], cell: Cell, mine: bool
) -> tuple[tuple[Link, ...], tuple[Case, ...]]:
    """Find the shortest proof that supposes a second cell both ways after some common links."""
    start = _Supposition(numbers)
    start.follow(cell, mine)
    proofs = []
    for second in sorted(cells_of(numbers).difference(start.is_mine)):
        common: set[int] = set()
        cases = []
        for way in (True, False):
            supposition = _Supposition(numbers)
            supposition.follow(cell, mine)
            used = supposition.follow(second, way)
            common.update(index for index in used if index < len(start.links))
            own = (supposition.links[index] for index in used if index >= len(start.links))
            cases.append(Case(second, way, tuple(own)))
        if all(case.links for case in cases):
            proofs.append((tuple(start.links[index] for index in sorted(common)), tuple(cases)))
    return min(
        proofs, key=lambda p: len(p[0]) + sum(len(case.links) for case in p[1]), default=((), ())
    )


def _nearest_first(cells: Cells, near: Cell) -> list[Cell]:
    return sorted(cells, key=lambda cell: (distance(cell, near), cell))


def _spot(cell: Cell) -> int:
    return cell[0] * LONGEST_SIDE + cell[1]


def _clue(number: Number) -> Clue:
    return Clue(_spot(number.cell), tuple(sorted(map(_spot, number.cells))), number.need)
