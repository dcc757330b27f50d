"""Play a layout through by logic, to see whether a player could.

Unlike the solver, this knows where the mines are. It uses that only to skip the arithmetic: a
number has all its mines exactly when no undiscovered mine touches it. What it finds is what a
player can prove.
"""

from collections.abc import Callable
from typing import NamedTuple

from sweeper.mines.generator.cell_sets import CellSet, CellSets, moved, of_spots, spots, without
from sweeper.mines.solver.counting import Budget, Clue, Tally, TooComplex, count, webs
from sweeper.mines.solver.weighing import weigh

Spend = Callable[[int], None]
"""Such a function counts work, in the units of a Budget, and raises an error to end it."""

# This is far below the solver's budget, so that a hint can find every step that is found here.
_COUNTING_BUDGET = 40_000

_SIDE_BY_SIDE = ((0, 1), (1, 0))
_FURTHER = ((1, 1), (1, -1), (0, 2), (2, 0), (1, 2), (1, -2), (2, 1), (2, -1), (2, 2), (2, -2))


class Band(NamedTuple):
    """A band is a whole board, or some rows of one with a margin. Its `goal` is to be opened."""

    sets: CellSets
    goal: CellSet
    given: CellSet
    """These cells are known at the start: the first click, or the bands that came before."""
    readable: CellSet
    """These cells have all their neighbours in the band."""
    movable: CellSet
    """Mines may be moved among these cells."""
    origin: int = 0
    """The band begins at this spot of the whole board."""


class Playthrough:
    """`safe` and `mines` are the undiscovered cells, and `opened` the numbers that can be read."""

    def __init__(self, band: Band, mines: CellSet, spend: Spend) -> None:
        self.band, self.sets = band, band.sets
        self.mines = mines
        self.safe = without(band.sets.all ^ mines, band.given)
        self.opened = without(band.given, mines) & band.readable
        self._spend = spend
        self.too_complex = False
        """This is set if a position was too large to count, so that a move may have been missed."""
        self._round_cost = 2 + band.sets.rows * band.sets.stride // 1000
        self._tallies: dict[tuple[Clue, ...], Tally] = {}

    def clears(self) -> bool:
        """Apply the rules for one and two numbers, and return whether they opened all the goal."""
        around, goal, readable = self.sets.around, self.band.goal, self.band.readable
        while self.safe & goal:
            self._spend(self._round_cost)
            safe = around(without(self.opened, around(self.mines))) & self.safe
            self.safe ^= safe
            self.opened |= safe & readable
            mines = around(without(self.opened, around(self.safe))) & self.mines
            self.mines ^= mines
            if safe or mines or self._compare(_SIDE_BY_SIDE) or self._compare(_FURTHER):
                continue
            if self.mines or readable != self.sets.all:
                return False
            # The mine counter stands at 0.
            self._discover(self.safe)
        return True

    def clears_by_any_logic(self) -> bool:
        """Use the solver's count of all the numbers and the mine total too, on a whole board."""
        while not self.clears():
            budget = Budget(_COUNTING_BUDGET)
            try:
                certain = self._certain(budget)
            except TooComplex:
                certain, self.too_complex = 0, True
            self._spend(50 + _COUNTING_BUDGET - budget.left)
            if not self._discover(certain):
                return False
        return True

    def change(self, cells: CellSet, mines: CellSet) -> None:
        """Go on with another layout, `mines`, which differs in `cells`. They are covered again."""
        self.opened = without(self.opened, cells)
        self.safe = without(self.safe | cells, mines)
        self.mines = (self.mines | cells) & mines

    def _discover(self, cells: CellSet) -> bool:
        safe, mines = cells & self.safe, cells & self.mines
        self.safe ^= safe
        self.mines ^= mines
        self.opened |= safe & self.band.readable
        return bool(safe or mines)

    def _compare(self, offsets: tuple[tuple[int, int], ...]) -> bool:
        """Apply the rule for two numbers, of which 1-1 and 1-2 are cases.

        Each number touches some cells that the other does not. The difference between the numbers
        settles those cells exactly when they are all mines for one and all safe for the other.
        """
        self._spend(2 * len(offsets) * self._round_cost)
        sets = self.sets
        live = self.opened & sets.around(self.safe)
        if not live:
            return False
        sees_safe = {step: moved(self.safe, -step) for step in sets.block_steps}
        sees_mine = {step: moved(self.mines, -step) for step in sets.block_steps}
        found = 0
        for row, col in offsets:
            apart = row * sets.stride + col
            if not (firsts := live & moved(live, -apart)):
                continue
            # These steps lead from the first number to the cells that the second does not touch.
            own = [step for step in sees_safe if step and step - apart not in sees_safe]
            first_safe = first_mine = second_safe = second_mine = 0
            for step in own:
                first_safe |= sees_safe[step]
                first_mine |= sees_mine[step]
                second_safe |= sees_safe[-step]
                second_mine |= sees_mine[-step]
            # A mine of the first's own, or a safe cell of the second's, raises the first number
            # against the second. A pair proves its cells if they all raise it or all lower it.
            more = first_mine | moved(second_safe, -apart)
            fewer = first_safe | moved(second_mine, -apart)
            if telling := firsts & (more ^ fewer):
                for step in own:
                    found |= moved(telling, step) | moved(telling, apart - step)
        return self._discover(found)

    def _certain(self, budget: Budget) -> CellSet:
        tallies = []
        certain = 0
        for web in webs(self._clues()):
            # Most webs have not changed since the last stall, and proved nothing then.
            if (tally := self._tallies.get(key := tuple(web))) is None:
                tally = self._tallies[key] = count(web, budget)
                certain |= of_spots(tally.certain())
            tallies.append(tally)
        if certain:
            return certain
        interior = without(self.safe | self.mines, self.sets.around(self.opened))
        odds = weigh(tallies, interior.bit_count(), self.mines.bit_count(), budget)
        assert odds, "the true layout always fits"
        return of_spots(odds.certain()) | (interior if odds.interior in (0, 1) else 0)

    def _clues(self) -> list[Clue]:
        sets = self.sets
        near = sets.around(self.opened)
        mines = set(spots(self.mines & near))
        unknown = mines.union(spots(self.safe & near))
        clues = []
        for spot in spots(self.opened & sets.around(self.safe)):
            cells = tuple([spot + step for step in sets.block_steps if spot + step in unknown])
            clues.append(Clue(spot, cells, len(mines.intersection(cells))))
        return clues


def holds_coin_toss(sets: CellSets, mines: CellSet, start: CellSet) -> bool:
    """Tell whether some mines could change places with safe cells and no number would differ.

    No logic clears such a layout, and this takes a fraction of the time that a playthrough does.
    """
    safe = sets.all ^ mines
    doubtful = without(safe, start)
    down = sets.stride
    for along, across in ((1, down), (down, 1)):
        # Two cells side by side, with no safe cell among the three at either end.
        pairs = mines & moved(doubtful, -along) | doubtful & moved(mines, -along)
        ends = safe | moved(safe, across) | moved(safe, -across)
        if without(pairs, moved(ends, along) | moved(ends, -2 * along)):
            return True
    # A 2×2 with mines on one diagonal, and no safe cell at its four outer corners.
    falling, rising = (
        first & moved(second, -1) & moved(second, -down) & moved(first, -down - 1)
        for first, second in ((mines, doubtful), (doubtful, mines))
    )
    corners = moved(safe, 1) | moved(safe, -2)
    return bool(without(falling | rising, moved(corners, down) | moved(corners, -2 * down)))
