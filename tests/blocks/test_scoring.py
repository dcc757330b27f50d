import pytest

from support.blocks import Diary, dealt, put
from sweeper.blocks import Piece
from sweeper.blocks.ground import Streaks, spin_of

SLOT = "#......... ...####### #.########"
WALL = ".......... .#########"
DEEP = "#......... .......... .######### ..######## .#########"
DEEP_OPEN = "#......... .......... .######### ..######## ..########"
UPRIGHT = [(0, 0), (0, 1), (0, 2), (1, 1)]


@pytest.mark.parametrize(
    ("ground", "start", "cells", "spin", "rows", "points"),
    [
        (SLOT, Piece("T", 0, 0, 1), [(0, 1), (1, 0), (1, 1), (2, 1)], "full", 2, 1200),
        (WALL, Piece("T", 0, 0), UPRIGHT, "mini", 1, 200),
        (DEEP, Piece("T", 0, 2), UPRIGHT, "full", 3, 1600),
        (DEEP_OPEN, Piece("T", 0, 2), UPRIGHT, "full", 2, 1200),
    ],
)
@pytest.mark.parametrize("lock", [lambda game: game.drop(), lambda game: game.advance(500)])
def test_worked_spins(ground, start, cells, spin, rows, points, lock):
    game = dealt("T", ground=ground)
    diary = Diary(game)
    put(game, start)
    game.turn_right()
    assert game.shape.cells == cells
    lock(game)
    (clear,) = diary.clears
    assert (clear.spin, len(clear.rows), clear.points, game.score) == (spin, rows, points, points)


def test_a_fall_after_the_turn_cancels_the_spin():
    game = dealt("T", ground="#......... ..######## #.########")
    diary = Diary(game)
    put(game, Piece("T", 0, 5))
    game.turn_right()
    game.drop()
    assert diary.clears[0].spin == ""


def test_only_a_t_spins():
    ground = dealt("T", ground=SLOT).ground
    assert [spin_of(ground, Piece(kind, 0, 0, 2), 0) for kind in "TL"] == ["full", ""]


def points(*locks, level=1):
    """Each lock is (rows, spin) or (rows, spin, emptied)."""
    streaks = Streaks()
    return [
        streaks.score(tuple(range(rows)), spin, bool(emptied), level).points
        for rows, spin, *emptied in locks
    ]


@pytest.mark.parametrize(
    ("spin", "values"),
    [("", [0, 100, 300, 500, 800]), ("mini", [100, 200, 400]), ("full", [400, 800, 1200, 1600])],
)
def test_the_table(spin, values):
    for rows, value in enumerate(values):
        assert points((rows, spin), level=3) == [3 * value]


def test_back_to_back_outlives_a_piece_that_clears_nothing():
    assert points((4, ""), (0, ""), (1, "mini"), (0, "full"), (4, "")) == [800, 0, 300, 400, 1200]


def test_an_ordinary_clear_ends_back_to_back_and_an_empty_spin_starts_none():
    assert points((4, ""), (0, ""), (1, ""), (0, "full"), (4, "")) == [800, 0, 100, 400, 800]


def test_combos_are_not_multiplied_by_back_to_back():
    assert points((4, ""), (4, ""), (1, ""), (0, ""), (1, "")) == [800, 1250, 200, 0, 100]


def test_an_emptied_field():
    assert [points((rows, "", True))[0] for rows in (1, 2, 3, 4)] == [900, 1500, 2300, 2800]
    assert points((4, ""), (0, ""), (4, "", True), level=2)[2] == 2 * (1200 + 3200)


def test_a_clear_counts_at_the_level_before_it_and_drops_at_none():
    game = dealt("I", ground="#......... ###....###")
    game.rows = 19
    game.down()
    game.drop()
    assert (game.score, game.level) == (1 + 2 * 18 + 2 * 100, 3)


def test_the_engine_sees_an_emptied_field():
    game = dealt("I", ground="###....###")
    game.drop()
    assert game.score == 2 * 19 + 900
