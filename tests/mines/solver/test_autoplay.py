from collections import Counter

import pytest

from support.positions import showing
from sweeper.mines import LEVELS, Difficulty
from sweeper.mines.solver import best_guess
from sweeper.mines.solver.autoplay import deal, play


def test_a_safe_start_spares_only_the_corner_and_favours_no_layout():
    deals = [deal(Difficulty(2, 3, 2), False, 1, game) for game in range(3000)]
    assert {start for _, start in deals} == {(0, 0)}
    assert not any(layout.has_mine((0, 0)) for layout, _ in deals)
    counts = Counter(layout.is_mine for layout, _ in deals)
    assert len(counts) == 10
    assert all(240 < count < 360 for count in counts.values())


@pytest.mark.parametrize(
    ("size", "start"), [(LEVELS["expert"], (3, 3)), (Difficulty(2, 9, 9), (1, 3))]
)
def test_an_opening_start_has_no_mine_around_it(size, start):
    for game in range(20):
        layout, first = deal(size, True, 1, game)
        assert (first, layout.mines) == (start, size.mines)
        assert not any(map(layout.has_mine, size.block(start)))


def test_a_seed_keeps_its_games():
    assert deal(Difficulty(4, 4, 3), False, 7, 0)[0].mine_cells() == [(0, 2), (2, 1), (2, 2)]


def follow_the_hint(layout, cell):
    rows, cols, mine_cells = layout.grid.rows, layout.grid.cols, set(layout.mine_cells())
    opened = set()
    while cell not in mine_cells:
        opened.add(cell)
        hint = best_guess(showing(rows, cols, mine_cells, opened))
        if hint is None:
            return True
        cell = hint.cell
    return False


def test_it_wins_the_very_games_that_following_the_hint_wins():
    games = [deal(Difficulty(6, 7, 8), False, 3, game) for game in range(60)]
    results = [play(*game) for game in games]
    assert results == [follow_the_hint(*game) for game in games]
    assert 20 < sum(results) < 55
