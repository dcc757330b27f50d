"""The undecided part of a position with no safe cell, and what opening a cell would show."""

from collections.abc import Iterator
from math import exp

from sweeper.mines.solver.counting import Budget, Clue, Plan, Spots, Tally, count, webs
from sweeper.mines.solver.odds import Survey
from sweeper.mines.solver.weighing import Odds, weigh


class Frontier:
    """A survey with its certain mines taken out, so that every cell left is in doubt."""

    def __init__(self, found: Survey, budget: Budget) -> None:
        self.lanes = lanes = found.lanes
        odds = found.odds
        self.risks = {
            spot: chance
            for cells, chance in zip(odds.groups, odds.chances, strict=True)
            for spot in cells
        }
        certain = {spot for spot, risk in self.risks.items() if risk == 1}
        self.interior_risk = odds.interior
        self.interior = found.interior if odds.interior < 1 else 0
        self.interior_size = self.interior.bit_count()
        self.mines = found.mines_left - len(certain) - (found.interior ^ self.interior).bit_count()
        self.log_layouts = odds.log_layouts
        self._in_doubt = bytearray(lanes.unpack(found.unknown ^ found.interior ^ self.interior))
        for spot in certain:
            del self.risks[spot]
            self._in_doubt[spot] = 0

        self.webs: list[tuple[list[Clue], Tally]] = []
        for web, tally in found.counted:
            if any(cells[0] in certain for cells in tally.groups):
                self.webs += [(part, count(part, budget)) for part in webs(_without(web, certain))]
            else:
                self.webs.append((web, tally))
        self._web_of = {
            spot: index
            for index, (_, tally) in enumerate(self.webs)
            for cells in tally.groups
            for spot in cells
        }

    def risk(self, spot: int) -> float:
        return self.risks.get(spot, self.interior_risk)

    def neighbours(self, spot: int) -> Spots:
        """The cell's neighbours that are in doubt."""
        in_doubt = self._in_doubt
        return tuple([spot + step for step in self.lanes.steps if in_doubt[spot + step]])

    def alike(self, one: int, other: int) -> bool:
        """Whether every cell in doubt that touches one of two cells also touches the other."""
        return {*self.neighbours(one), one, other} == {*self.neighbours(other), one, other}

    def outcomes(self, spot: int, budget: Budget) -> Iterator[tuple[float, Odds]]:
        """For each number that a cell can show, lowest first: its chance, and the odds after it."""
        neighbours = self.neighbours(spot)
        if not neighbours:
            return
        touched = [self._web_of.get(cell) for cell in (spot, *neighbours)]
        interior = self.interior_size - touched.count(None)
        others = [tally for index, (_, tally) in enumerate(self.webs) if index not in touched]
        clues = [c for index, (web, _) in enumerate(self.webs) if index in touched for c in web]
        covers = [tuple([cell for cell in clue.cells if cell != spot]) for clue in clues]
        needs = [clue.need for clue in clues]
        plan = Plan([neighbours, *covers], budget)
        for need in range(len(neighbours) + 1):
            tally = plan.count([need, *needs], budget)
            budget.spend(len(self.risks))
            if tally.ways and (odds := weigh([tally, *others], interior, self.mines, budget)):
                yield exp(odds.log_layouts - self.log_layouts), odds


def _without(web: list[Clue], mines: set[int]) -> list[Clue]:
    clues = []
    for spot, cells, need in web:
        if rest := tuple([cell for cell in cells if cell not in mines]):
            clues.append(Clue(spot, rest, need - len(cells) + len(rest)))
    return clues
