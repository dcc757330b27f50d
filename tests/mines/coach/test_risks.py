from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from support.positions import covered_cells, every_layout, showing
from support.teach import judge_loss, laid, review_of
from sweeper.formats import read_game
from sweeper.mines import Difficulty
from sweeper.mines.coach import before_loss, position_of
from sweeper.mines.coach.risks import coin_toss, sealed_pocket
from sweeper.mines.solver import solve

FIXTURES = Path(__file__).parents[2] / "fixtures" / "coin-toss"


def never_told_apart(board, layouts, cell):
    """Whether every layout has a twin, with the cell the other way, that no move tells from it
    unless that move is the very same gamble."""
    block = Difficulty(board.rows, board.cols, 0).block
    same_gamble = {
        other
        for other in covered_cells(board)
        if len({(other in layout) == (cell in layout) for layout in layouts}) == 1
    }
    others = [other for other in covered_cells(board) if other not in same_gamble]
    sights = {True: Counter(), False: Counter()}
    for layout in layouts:
        sight = tuple(other in layout or str(len(layout & {*block(other)})) for other in others)
        sights[cell in layout][sight] += 1
    return sights[True] == sights[False]


def small_positions(count):
    for seed in range(count):
        random = Random(seed)
        rows, cols = random.randint(2, 4), random.randint(3, 6)
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        # Covered cells gather at one end, as they do in a game.
        cells.sort(key=lambda cell: cell[1] + 3 * random.random())
        covered = cells[: random.randint(3, min(9, len(cells) - 1))]
        mines = set(random.sample(covered, random.randint(1, len(covered) - 1)))
        yield showing(rows, cols, mines, set(cells) - set(covered)), covered


def is_sealed(board, layouts, pocket):
    """Whether all that lies outside is the same, seen or unseen, however the pocket's mines lie."""
    block = Difficulty(board.rows, board.cols, 0).block
    others = [cell for cell in covered_cells(board) if cell not in pocket]
    sights = {}
    for layout in layouts:
        sight = tuple(cell in layout or str(len(layout & {*block(cell)})) for cell in others)
        sights.setdefault(frozenset(layout & pocket), set()).add(sight)
    return len({frozenset(each) for each in sights.values()}) == 1


def test_the_rule_for_sealed_pockets_agrees_with_brute_force():
    uneven = 0
    for board, covered in small_positions(400):
        layouts, solution = every_layout(board), solve(board)
        doubtful = sorted({*covered} - {*solution.safe, *solution.mines})
        if not (solution.safe and doubtful):
            continue
        cell, *others = doubtful
        if pocket := sealed_pocket(board, solution, cell):
            assert is_sealed(board, layouts, pocket), board.text()
            uneven += solution.probabilities[cell[0]][cell[1]] != 0.5
        else:
            some = (more for size in range(1, 9) for more in combinations(others, size))
            assert not any(is_sealed(board, layouts, {cell, *more}) for more in some), board.text()
    assert uneven > 5


def test_a_guess_in_a_sealed_pocket_is_forced_though_a_safe_cell_remains():
    game = laid("*.*......", "..*......", "***....*.")
    for cell in [(0, 4), (0, 8), (1, 1), (0, 0)]:
        game.open(cell, game.now + 2000)
    finding = judge_loss(game.record)
    assert solve(position_of(before_loss(game.record))).safe
    assert finding.verdict == "forced-guess"
    assert finding.pocket >= {(0, 0), (0, 1), (1, 0)}
    assert finding.risk != 0.5


def test_the_rule_for_coin_tosses_agrees_with_brute_force():
    seen = Counter()
    for board, covered in small_positions(1500):
        layouts, solution = every_layout(board), solve(board)
        for cell in covered:
            toss = coin_toss(board, solution, cell)
            assert bool(toss) == never_told_apart(board, layouts, cell), (board.text(), cell)
            if solution.probabilities[cell[0]][cell[1]] == 0.5 and solution.safe:
                seen[bool(toss)] += 1
            if toss:
                assert {layout & (toss.these | toss.those) for layout in layouts} == {*toss}
    assert min(seen[True], seen[False]) > 50


@pytest.mark.parametrize(
    ("name", "expected"), [("coin-toss", "forced-guess"), ("not-a-coin-toss", "needless-guess")]
)
def test_a_coin_toss_is_forced_unless_a_safe_cell_would_tell(name, expected):
    record = read_game(FIXTURES / f"{name}.rawvf").record
    assert judge_loss(record).verdict == review_of(record).verdict == expected
