"""Count the ways to lay mines under a web of numbers, without listing them.

Cells under the very same numbers form a group, in which only the number of mines matters. The
groups are taken in an order that leaves few numbers half-finished at a time, and partial layouts
that leave the same needs are counted together: once forward and once backward.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, chain
from math import comb
from random import Random
from typing import NamedTuple

Spots = tuple[int, ...]

_LARGEST_WEB = 2000
_CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]

# A state has a field of this many bits for each number, holding 16 plus the mines that it still
# needs. With too many mines the field drops below 16. With too few cells left for its need, adding
# the slack (15 minus those cells) takes it to 32. So one bit in each field tells either fault.
_FIELD = 6


class TooComplex(Exception):
    """This is raised when some work would take more than its budget."""


class Budget:
    """A budget limits work, in units of very roughly a microsecond."""

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        """Call this before the work. A refusal spends nothing, so smaller work may still fit."""
        if units > self.left:
            raise TooComplex
        self.left -= units


class Clue(NamedTuple):
    """The number at a spot needs `need` more mines among `cells`."""

    spot: int
    cells: Spots
    need: int


class Tally(NamedTuple):
    """A tally counts the layouts of a web, by how many mines they hold.

    `ways[i]` layouts hold `least + i` mines, and between them have `groups[spots][i]` in a group.
    If the numbers contradict each other, `ways` is empty.
    """

    web: Sequence[Clue]
    least: int
    ways: list[int]
    groups: dict[Spots, list[int]]

    @property
    def most(self) -> int:
        return self.least + len(self.ways) - 1

    @property
    def spots(self) -> list[int]:
        return list(chain.from_iterable(self.groups))

    def certain(self) -> dict[int, bool]:
        """Map each spot that is the same in every layout to whether it is a mine."""
        layouts = sum(self.ways)
        return {
            spot: total > 0
            for spots, mines in self.groups.items()
            if (total := sum(mines)) in (0, layouts * len(spots))
            for spot in spots
        }


def webs(clues: Sequence[Clue]) -> list[list[Clue]]:
    """Split clues into webs, which are sets that share no cell with each other."""
    over: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            over.setdefault(cell, []).append(clue)
    unplaced = {clue.spot: clue for clue in clues}
    found = []
    for first in clues:
        if unplaced.pop(first.spot, None):
            found.append(web := [first])
            for clue in web:
                for cell in clue.cells:
                    for other in over.pop(cell, ()):
                        if unplaced.pop(other.spot, None):
                            web.append(other)
    return found


class _Step(NamedTuple):
    """A step lays the mines of one group."""

    cells: Spots
    unit: int
    """This has a 1 in the field of each number over the group."""
    slack: int
    choices: list[int]
    shift: int


class Plan:
    """A plan counts one web. It depends on which cells the numbers cover, not on their needs.

    A count is a polynomial in one integer: a `width`-bit coefficient for each number of mines.
    Some numbers that share no cell, the anchors, fix how many mines their own cells hold, so only
    the mines of the other cells move a count along. That keeps the integers short.
    """

    def __init__(self, web: Sequence[Clue], budget: Budget) -> None:
        covers = [clue.cells for clue in web]
        if len(covers) > _LARGEST_WEB:
            raise TooComplex
        budget.spend(12 * len(covers))
        over: dict[int, Spots] = {}
        for index, cells in enumerate(covers):
            for cell in cells:
                over[cell] = (*over[cell], index) if cell in over else (index,)
        groups: dict[Spots, Spots] = {}
        for cell, indices in over.items():
            groups[indices] = (*groups[indices], cell) if indices in groups else (cell,)

        anchored: set[int] = set()
        self._anchors = []
        room = [len(cells) for cells in covers]
        for index in sorted(range(len(covers)), key=room.__getitem__, reverse=True):
            if anchored.isdisjoint(covers[index]):
                anchored.update(covers[index])
                self._anchors.append(index)
        # A coefficient needs a bit for each cell, less one for each anchor, which rules out
        # at least half the layouts. Four more bits leave room for summing up to 8 mines in each.
        self._width = len(over) - len(self._anchors) + 4

        self._steps = []
        for indices in _order(list(groups), len(covers), budget):
            cells = groups[indices]
            unit = slack = 0
            for index in indices:
                room[index] -= len(cells)
                unit |= 1 << _FIELD * index
                slack |= 15 - room[index] << _FIELD * index
            shift = 0 if cells[0] in anchored else self._width
            self._steps.append(_Step(cells, unit, slack, _CHOOSE[len(cells)], shift))

    def count(self, web: Sequence[Clue], budget: Budget) -> Tally:
        layers = self._forward(web, budget)
        if not layers[-1]:
            return Tally(web, 0, [], {})
        (total,) = layers[-1].values()
        width = self._width
        lowest = ((total & -total).bit_length() - 1) // width
        shifts = range(lowest * width, total.bit_length(), width)
        budget.spend(len(self._steps) * len(shifts) * (1 + total.bit_length() // 8000) // 4)
        mask = (1 << width) - 1
        counts = [total, *self._backward(layers, budget)]
        ways, *mines = [[count >> shift & mask for shift in shifts] for count in counts]
        least = lowest + sum([web[index].need for index in self._anchors])
        groups = [step.cells for step in self._steps]
        return Tally(web, least, ways, dict(zip(groups, mines, strict=True)))

    def draw(self, web: Sequence[Clue], mines: int, rng: Random, budget: Budget) -> list[int]:
        """Draw the spots of a layout with so many mines, evenly among all such layouts."""
        *layers, (state,) = self._forward(web, budget)
        place = self._width * (mines - sum([web[index].need for index in self._anchors]))
        mask = (1 << self._width) - 1
        spots = []
        for cells, unit, _, choices, shift in reversed(self._steps):
            # A number of mines in this group is as likely as the ways that lead up to it.
            layer = layers.pop()
            ways = [
                choice * ((layer.get(state + laid * unit, 0) << laid * shift) >> place & mask)
                for laid, choice in enumerate(choices)
            ]
            laid = weighted_index(ways, rng)
            spots += rng.sample(cells, laid)
            state, place = state + laid * unit, place - laid * shift
        return spots

    def _forward(self, web: Sequence[Clue], budget: Budget) -> list[dict[int, int]]:
        """Count the ways to reach each state, before each group and after the last."""
        start = 0
        for clue in reversed(web):
            start = start << _FIELD | 16 + clue.need
        layer = {start: 1}
        layers = [layer]
        bits = start.bit_length()
        for _, unit, slack, choices, shift in self._steps:
            if len(layer) > 8:
                bits = max(layer.values()).bit_length() + start.bit_length()
            budget.spend(3 + len(layer) * len(choices) * (1 + bits // 1500))
            allowed, short = unit << 4, unit << 5
            following: dict[int, int] = {}
            for state, ways in layer.items():
                for choice in choices:
                    if not (state + slack) & short:
                        following[state] = following.get(state, 0) + ways * choice
                    state -= unit
                    if state & allowed != allowed:
                        break
                    ways <<= shift
            layer = following
            layers.append(layer)
            if not layer:
                break
        return layers

    def _backward(self, layers: list[dict[int, int]], budget: Budget) -> list[int]:
        """Sum the mines of each group over all layouts."""
        onward = dict.fromkeys(layers.pop(), 1)
        sums = []
        for _, unit, _, choices, shift in reversed(self._steps):
            layer = layers.pop()
            if len(onward) > 8 or self._width > 200:
                product = max(layer.values()).bit_length() * max(onward.values()).bit_length()
                budget.spend(len(onward) * (product // 1_000_000))
            earlier = {}
            total = 0
            for state, ways in layer.items():
                endings = mines = 0
                for laid, choice in enumerate(choices):
                    if (after := state - laid * unit) in onward:
                        more = onward[after] * choice << laid * shift
                        endings += more
                        mines += more * laid
                if endings:
                    earlier[state] = endings
                    total += ways * mines
            sums.append(total)
            onward = earlier
        return sums[::-1]


def count(web: Sequence[Clue], budget: Budget) -> Tally:
    return Plan(web, budget).count(web, budget)


def weighted_index(weights: Sequence[int], rng: Random) -> int:
    """Draw an index by whole weights, which may be too large for the floats of `choices`."""
    bounds = list(accumulate(weights))
    return bisect(bounds, rng.randrange(bounds[-1]))


def _order(groups: list[Spots], numbers: int, budget: Budget) -> list[Spots]:
    """Order groups, given as the numbers over each, so that few numbers are unfinished at once."""
    if numbers <= 8:
        return groups
    under: list[list[Spots]] = [[] for _ in range(numbers)]
    reach = [0] * numbers
    for group in groups:
        mask = sum([1 << index for index in group])
        for index in group:
            under[index].append(group)
            reach[index] |= mask
    # Webs are listed from the inside out, so the last number lies at an edge.
    cost, best = _order_from(numbers - 1, under, reach)
    for attempt in range(12):
        # Look for a better start only while that is cheap beside the counting it may save.
        if cost < 60 * numbers * (attempt + 1):
            break
        budget.spend(15 * numbers)
        cost, best = min((cost, best), _order_from(attempt * 5 % 12 * numbers // 12, under, reach))
    return best


def _order_from(start: int, under: list[list[Spots]], reach: list[int]) -> tuple[int, list[Spots]]:
    """Finish one number after another, always that which begins the fewest new ones."""
    order: dict[Spots, None] = {}
    left = [len(groups) for groups in under]
    unseen = (1 << len(under)) - 1 ^ 1 << start
    begun = [start]
    cost = 0
    while begun or unseen:
        if begun:
            news = [(reach[index] & unseen).bit_count() for index in begun]
            chosen = begun[news.index(min(news))]
        else:
            chosen = unseen.bit_length() - 1
        for group in under[chosen]:
            if group in order:
                continue
            order[group] = None
            for index in group:
                if unseen >> index & 1:
                    unseen ^= 1 << index
                    begun.append(index)
                left[index] -= 1
                if not left[index]:
                    begun.remove(index)
            cost += 1 << len(begun)
    return cost, list(order)
