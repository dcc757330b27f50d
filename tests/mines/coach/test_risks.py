from collections import Counter
from pathlib import Path
from random import Random

import pytest

from support.positions import covered_cells, every_layout, showing
from support.teach import judge_loss
from sweeper.formats.reading import read_record
from sweeper.mines.coach import review_of
from sweeper.mines.coach.review import verdict
from sweeper.mines.coach.risks import coin_toss
from sweeper.mines.rules import Difficulty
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


def test_the_rule_for_coin_tosses_agrees_with_brute_force():
    seen = Counter()
    for seed in range(1500):
        random = Random(seed)
        rows, cols = random.randint(2, 4), random.randint(3, 6)
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        # Covered cells gather at one end, as they do in a game.
        cells.sort(key=lambda cell: cell[1] + 3 * random.random())
        covered = cells[: random.randint(3, min(9, len(cells) - 1))]
        mines = set(random.sample(covered, random.randint(1, len(covered) - 1)))
        board = showing(rows, cols, mines, set(cells) - set(covered))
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
    record = read_record(FIXTURES / f"{name}.rawvf")
    assert verdict(record) == judge_loss(record).verdict == review_of(record).verdict == expected
