from random import Random

import pytest

from support.boards import drawn, safe_cells
from sweeper import Minesweeper
from sweeper.mines import LEVELS
from sweeper.mines.board import random_layout
from sweeper.mines.metrics import apparent_bbbv, figures, measure, zini
from sweeper.mines.tiles import MINE


def test_the_figures_equal_the_peers_on_a_thousand_boards():
    peer = pytest.importorskip("ms_toollib")
    for seed in range(1000):
        size = list(LEVELS.values())[seed % 4]
        layout = random_layout(size, (seed % 8, 0), Random(seed))
        numbers = [
            [layout.numbers[layout.grid.index((r, c))] for c in range(size.cols)]
            for r in range(size.rows)
        ]
        board = [[-1 if number == MINE else number for number in row] for row in numbers]
        ours = figures(layout)
        theirs = (
            peer.cal_bbbv(board),
            peer.cal_op(board),
            peer.Board(board).isl,
            peer.cal_zini(board),
        )
        assert (ours.bbbv, ours.openings, ours.islands, zini(layout)) == theirs, seed


def test_the_metrics_of_a_lost_game():
    game = drawn("..*.*..")
    game.act("point", 0, 8, 8)
    game.open((0, 0), 0)
    game.act("point", 100, 11, 12)
    game.act("point", 150, -5, 12)
    game.act("point", 200, 40, 8)
    for time in (300, 400, 500, 600):
        game.mark((0, 2), time)
    game.open((0, 3), 1000)
    game.chord((0, 1), 1500)
    game.open((0, 4), 4000)
    m = measure(game)
    assert m[1:] == (4000, 3, 2, 2, 1, 3, 3, 4, 1, 3, 5, False)
    assert (m.bbbv_per_second, m.efficiency, m.correctness) == (0.5, 2 / 8, 3 / 8)
    assert (m.throughput, m.rqp, m.estimated_ms, m.stnb) == (2 / 3, 8, 6000, None)


def test_a_divisor_of_zero_gives_no_figure():
    m = measure(Minesweeper("expert"))
    assert {m.bbbv_per_second, m.efficiency, m.correctness, m.throughput, m.rqp, m.stnb} == {None}


def test_stnb_of_a_win():
    game = Minesweeper("expert", seed=4)
    game.open((0, 0))
    for cell in safe_cells(game):
        game.open(cell, 50_000)
    m = measure(game)
    assert m.no_flags
    assert m.stnb == pytest.approx(435 * m.bbbv / 50**1.7)


def test_an_opening_that_a_flag_cut_short_is_not_solved():
    game = drawn("....*")
    game.mark((0, 1))
    game.open((0, 0))
    assert measure(game).bbbv_solved == 0


def test_the_live_figure_is_the_same_whatever_is_hidden():
    beside_an_opening, alone = drawn("*...*"), drawn("*..*.")
    for game in (beside_an_opening, alone):
        game.open((0, 1))
    assert measure(beside_an_opening).bbbv_solved != measure(alone).bbbv_solved
    assert apparent_bbbv(beside_an_opening.board) == apparent_bbbv(alone.board) == 1
