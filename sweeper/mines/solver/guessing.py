"""Choose the cell to open when none is certainly safe. docs/solver.md lists the rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from math import exp, log
from typing import NamedTuple

from sweeper.mines.rules import Cell
from sweeper.mines.solver.counting import Budget, Clue, Plan, Spots, Tally, TooComplex, count, webs
from sweeper.mines.solver.odds import Survey, survey
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.weighing import Odds, weigh

_ENDGAME_LAYOUTS = 1000
_ENDGAME_BUDGET = 20_000
_LOOKAHEAD_BUDGET = 20_000

# These weights were tuned on expert games. The win rate changes little near them, except for
# _BEST_OUTLOOK. Below 1.05, the guess after a 1 in the corner is a cell beside it, and that wins
# fewer games than another corner does.
_NEAR_SAFEST = 0.88
_INTERIOR_CANDIDATES = 12
_BEST_OUTLOOK = 1.05
_SECOND_AFTER_A_SAFE_MOVE = 0.5
_SECOND_AFTER_A_GUESS = 0.2
_NEGLIGIBLE = 0.01

# Scores this close are equal, so that rounding, which differs between systems, breaks no tie.
_TIE = 1e-7

# A move lists the layouts in which a cell is safe, as a set for each number that it may show.
_Move = list[int]


class Guess(NamedTuple):
    cell: Cell
    risk: float


class _Frontier:
    """A frontier is a survey without its certain mines, so that every cell left is in doubt."""

    def __init__(self, found: Survey, budget: Budget) -> None:
        self.lanes = lanes = found.lanes
        odds = found.odds
        self.risks = {spot: chance for cells, chance in odds.chances.items() for spot in cells}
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

        self.tallies: list[Tally] = []
        for tally in found.tallies:
            if certain.isdisjoint(tally.spots):
                self.tallies.append(tally)
            else:
                parts = webs(_without(tally.web, certain, mined=True))
                self.tallies += [count(part, budget) for part in parts]
        self._web_of = {spot: n for n, tally in enumerate(self.tallies) for spot in tally.spots}

    def risk(self, spot: int) -> float:
        return self.risks.get(spot, self.interior_risk)

    def neighbours(self, spot: int) -> Spots:
        """Return the cell's neighbours that are in doubt."""
        in_doubt = self._in_doubt
        return tuple([spot + step for step in self.lanes.steps if in_doubt[spot + step]])

    def alike(self, one: int, other: int) -> bool:
        """Tell whether every cell in doubt that touches one of two cells also touches the other."""
        return {*self.neighbours(one), one, other} == {*self.neighbours(other), one, other}

    def outcomes(self, spot: int, budget: Budget) -> Iterator[tuple[float, Odds]]:
        """Yield the chance of each number that a cell can show, and the odds after it."""
        neighbours = self.neighbours(spot)
        if not neighbours:
            return
        touched = [self._web_of.get(cell) for cell in (spot, *neighbours)]
        interior = self.interior_size - touched.count(None)
        others = [tally for n, tally in enumerate(self.tallies) if n not in touched]
        near = [clue for n, tally in enumerate(self.tallies) if n in touched for clue in tally.web]
        clues = _without(near, {spot}, mined=False)
        plan = Plan([Clue(spot, neighbours, 0), *clues], budget)
        for need in range(len(neighbours) + 1):
            tally = plan.count([Clue(spot, neighbours, need), *clues], budget)
            budget.spend(len(self.risks))
            if tally.ways and (odds := weigh([tally, *others], interior, self.mines, budget)):
                yield exp(odds.log_layouts - self.log_layouts), odds


def _without(web: Sequence[Clue], known: set[int], *, mined: bool) -> list[Clue]:
    """Return the clues that are left if the `known` cells are all mines, or all safe."""
    return [
        Clue(spot, rest, need - mined * (len(cells) - len(rest)))
        for spot, cells, need in web
        if (rest := tuple([cell for cell in cells if cell not in known]))
    ]


def best_guess(position: Position) -> Guess | None:
    """Choose the cell to open next. The result is None if no covered cell can be safe.

    It is a safe cell if one is known. Otherwise it is chosen to win the game, and so is not always
    the safest. In a position too complex to count, the risk is an estimate.
    """
    found = survey(position)
    risk, spot = _safest(found)
    if risk == 1:
        return None
    if risk > 0 and found.exact:
        with suppress(TooComplex):
            budget = Budget(_LOOKAHEAD_BUDGET)
            frontier = _Frontier(found, budget)
            spot = _choose(frontier, budget)
            risk = frontier.risk(spot)
    return Guess(found.lanes.cell(spot), risk)


def _safest(found: Survey) -> tuple[float, int]:
    lanes, odds = found.lanes, found.odds
    options = [(1.0, 0), *[(risk, min(cells)) for cells, risk in odds.chances.items()]]
    for cells, risk in ((found.safe, 0.0), (found.interior, odds.interior)):
        if cells:
            options.append((risk, next(lanes.spots(cells))))
    return min(options)


def _choose(frontier: _Frontier, budget: Budget) -> int:
    with suppress(TooComplex):
        search = Budget(_ENDGAME_BUDGET)
        for rule in (_inseparable_pair, _isolated_web, _endgame):
            if (spot := rule(frontier, search)) is not None:
                return spot
    return _most_promising(frontier, budget)


def _inseparable_pair(frontier: _Frontier, budget: Budget) -> int | None:
    """Find a cell of a pair that holds one mine at most and that nothing can tell apart.

    Waiting cannot lessen this risk, while taking it now may reveal something.
    """
    for tally in frontier.tallies:
        for cells in tally.groups:
            if len(cells) > 1 and any(c.need == 1 and cells[0] in c.cells for c in tally.web):
                for one, other in combinations(cells, 2):
                    budget.spend(5)
                    if frontier.alike(one, other):
                        return one
    return None


def _isolated_web(frontier: _Frontier, budget: Budget) -> int | None:
    """Find the best move in a web about which the rest of the board can tell nothing."""
    for tally in frontier.tallies:
        if len(tally.ways) > 1 or tally.ways[0] > _ENDGAME_LAYOUTS:
            continue
        spots = tally.spots
        budget.spend(2 * len(spots))
        outside = {near for spot in spots for near in frontier.neighbours(spot)}.difference(spots)
        if not outside:
            return _winning_move(frontier, spots, _web_layouts(tally.web, spots, budget), budget)
        if tally.ways == [2]:
            layout, _ = _web_layouts(tally.web, spots, budget)
            sign = {spot: 1 if layout >> i & 1 else -1 for i, spot in enumerate(spots)}
            # With two layouts, each the opposite of the other, a number outside sees no
            # difference if it touches as many mines of the one as of the other.
            if not any(sum(sign.get(s, 0) for s in frontier.neighbours(o)) for o in outside):
                return min(spots)
    return None


def _endgame(frontier: _Frontier, budget: Budget) -> int | None:
    # The count is known only as a logarithm, so allow half a layout for its rounding.
    if frontier.log_layouts > log(_ENDGAME_LAYOUTS + 0.5):
        return None
    spots = [*frontier.risks, *frontier.lanes.spots(frontier.interior)]
    return _winning_move(frontier, spots, _all_layouts(frontier, spots, budget), budget)


def _most_promising(frontier: _Frontier, budget: Budget) -> int:
    """Score the candidates, safest first, by every number that they could show and the move after.

    When the budget runs out, the best candidate so far is taken.
    """
    candidates = sorted(
        [*frontier.risks, *_interior_candidates(frontier)],
        key=lambda spot: (frontier.risk(spot), len(frontier.neighbours(spot)), spot),
    )
    best, best_score = candidates[0], 0.0
    floor = _NEAR_SAFEST * (1 - frontier.risk(best))
    with suppress(TooComplex):
        for spot in candidates:
            safety = 1 - frontier.risk(spot)
            if best_score and (safety < floor or safety * _BEST_OUTLOOK <= best_score):
                break
            score = _score(frontier, spot, best_score, budget)
            if score > best_score + _TIE:
                best, best_score = spot, score
    return best


def _interior_candidates(frontier: _Frontier) -> list[int]:
    """Pick an interior cell of each kind. Those with few interior neighbours tell the most."""
    lanes, interior = frontier.lanes, frontier.interior
    crowds = lanes.around(interior)
    kinds: dict[tuple[int, Spots], int] = {}
    for crowd in range(1, 10):
        # An edge of a huge board has thousands of cells that are all alike.
        for spot in islice(lanes.spots(lanes.equal(crowds, crowd * interior, interior)), 100):
            near = tuple([cell for cell in frontier.neighbours(spot) if cell in frontier.risks])
            kinds.setdefault((crowd, near), spot)
            if len(kinds) == _INTERIOR_CANDIDATES:
                return list(kinds.values())
    return list(kinds.values())


def _score(frontier: _Frontier, spot: int, to_beat: float, budget: Budget) -> float:
    """Average the outlook after opening a cell over its numbers. A mine counts as 0.

    It is 0 for a cell that can show only one number, and for one that cannot reach `to_beat`.
    """
    unseen = safety = 1 - frontier.risk(spot)
    score = 0.0
    for chance, odds in frontier.outcomes(spot, budget):
        score += chance * _outlook(odds)
        unseen -= chance
        if chance > safety * (1 - _TIE) or score + unseen * _BEST_OUTLOOK <= to_beat:
            return 0
        if unseen < _NEGLIGIBLE:
            break
    return score + unseen


def _outlook(odds: Odds) -> float:
    """Rate the next move by its two safest cells, with a bonus if it is no guess."""
    risks = [risk for cells, risk in odds.chances.items() for _ in cells[:2]]
    first, second = sorted([*risks, odds.interior, odds.interior])[:2]
    if first == 1:
        return _BEST_OUTLOOK
    if second == 1:
        second = first
    if first == 0:
        return _BEST_OUTLOOK - _SECOND_AFTER_A_SAFE_MOVE * second
    return 1 - first - _SECOND_AFTER_A_GUESS * (second - first)


def _web_layouts(web: Sequence[Clue], spots: Sequence[int], budget: Budget) -> list[int]:
    """List the layouts that fit a web, as integers in which bit i stands for `spots[i]`."""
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


def _all_layouts(frontier: _Frontier, spots: Sequence[int], budget: Budget) -> list[int]:
    """List the layouts of all the cells in doubt, which are `spots`."""
    layouts = [0]
    least = sum([tally.least for tally in frontier.tallies])
    most = sum([tally.most for tally in frontier.tallies]) + frontier.interior_size
    for tally in frontier.tallies:
        least, most = least - tally.least, most - tally.most
        parts = _web_layouts(tally.web, spots, budget)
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


def _winning_move(
    frontier: _Frontier, spots: Sequence[int], layouts: Sequence[int], budget: Budget
) -> int:
    """Choose the spot that wins the most of `layouts`, and among equals the safest."""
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
    """This counts the layouts that best play wins. A set of layouts has a bit for each.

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
