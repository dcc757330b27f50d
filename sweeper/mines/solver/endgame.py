"""Perfect play where the layouts are few enough to list.

A layout is an integer with a bit for each cell. The search works on sets of layouts, which are
integers with a bit for each layout.
"""

from collections.abc import Sequence
from itertools import combinations

from sweeper.mines.solver.counting import Budget, Clue, Tally
from sweeper.mines.solver.frontier import Frontier

# A cell to open: the layouts in which it is safe, split by the number that it then shows.
_Move = list[int]


def web_layouts(web: Sequence[Clue], spots: Sequence[int], budget: Budget) -> list[int]:
    """Every layout that fits a web. Bit i stands for `spots[i]`."""
    bits = {spot: 1 << index for index, spot in enumerate(spots)}
    layouts = [0]
    decided = 0
    for _, cells, need in web:
        mask = sum([bits[cell] for cell in cells])
        fresh = [bits[cell] for cell in cells if not bits[cell] & decided]
        fills = {need - k: [sum(c) for c in combinations(fresh, k)] for k in range(need + 1)}
        budget.spend(10 + len(layouts) * max(map(len, fills.values())) // 2)
        layouts = [
            layout | fill
            for layout in layouts
            for fill in fills.get((layout & mask).bit_count(), ())
        ]
        decided |= mask
    return layouts


def all_layouts(frontier: Frontier, spots: Sequence[int], budget: Budget) -> list[int]:
    """Every layout of the cells in doubt, which are `spots`."""
    layouts = [0]
    least = sum([tally.least for _, tally in frontier.webs])
    most = sum([_most(tally) for _, tally in frontier.webs]) + frontier.interior_size
    for web, tally in frontier.webs:
        least, most = least - tally.least, most - _most(tally)
        parts = web_layouts(web, spots, budget)
        budget.spend(len(layouts) * len(parts) // 3)
        layouts = [
            joined
            for layout in layouts
            for part in parts
            if least <= frontier.mines - (joined := layout | part).bit_count() <= most
        ]
    interior = [1 << index for index, spot in enumerate(spots) if spot not in frontier.risks]
    return [
        layout | sum(fill)
        for layout in layouts
        for fill in combinations(interior, frontier.mines - layout.bit_count())
    ]


def _most(tally: Tally) -> int:
    return tally.least + len(tally.ways) - 1


def winning_move(
    frontier: Frontier, spots: Sequence[int], layouts: Sequence[int], budget: Budget
) -> int:
    """Which of `spots` to open so as to win the most of `layouts`; of equals, the safest."""
    budget.spend(len(spots) * (10 + len(layouts) // 20))
    everything = (1 << len(layouts)) - 1
    table = "".join([f"{layout:0{len(spots)}b}" for layout in layouts])
    mined = {spot: int(table[i :: len(spots)], 2) for i, spot in enumerate(reversed(spots))}
    moves = {}
    for spot in sorted(spots, key=lambda spot: (frontier.risk(spot), spot)):
        shown = [everything ^ mined[spot]]
        for neighbour in frontier.neighbours(spot):
            mine = mined[neighbour]
            shown = [a & ~mine | b & mine for a, b in zip([*shown, 0], [0, *shown], strict=True)]
        moves[spot] = [part for part in shown if part]

    telling = {spot: move for spot, move in moves.items() if len(move) > 1}
    search = _Search(budget)
    best, most = next(iter(moves)), 0
    for spot, move in telling.items():
        wins = search.after(move, list(telling.values()), most)
        if wins > most:
            best, most = spot, wins
    return best


class _Search:
    """Counts the layouts that best play wins.

    Each method returns the true count if that is above `to_beat`, and otherwise only some upper
    bound that is not.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}

    def after(self, move: _Move, moves: list[_Move], to_beat: int) -> int:
        wins = sum(move).bit_count()
        for part in sorted(move, key=int.bit_count, reverse=True):
            if wins <= to_beat:
                break
            if (size := part.bit_count()) > 1:
                wins -= size
                wins += self._wins(part, moves, to_beat - wins)
        return wins

    def _wins(self, layouts: int, moves: list[_Move], to_beat: int) -> int:
        if layouts in self._exact:
            return self._exact[layouts]
        if self._at_most.get(layouts, to_beat + 1) <= to_beat:
            return self._at_most[layouts]
        self._budget.spend(6 + len(moves))
        # A cell that can show only one number tells nothing, now or later.
        telling = [
            parts
            for move in moves
            if len(parts := [kept for part in move if (kept := part & layouts)]) > 1
        ]
        safe = list(map(sum, telling))
        if layouts in safe:
            most = self.after(telling[safe.index(layouts)], telling, to_beat)
        else:
            most = 1
            sizes = list(map(int.bit_count, safe))
            for index in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
                if sizes[index] <= max(most, to_beat):
                    most = max(most, sizes[index])
                    break
                most = max(most, self.after(telling[index], telling, max(most, to_beat)))
        (self._exact if most > to_beat else self._at_most)[layouts] = most
        return most
