from dataclasses import replace

import pytest
from hypothesis import given, settings

from support.positions import (
    covered_cells,
    every_layout,
    position,
    showing,
    small_positions,
    wins_by_first_move,
)
from sweeper.errors import RuleError
from sweeper.mines.solver import Guess, best_guess, guessing, odds, solve
from sweeper.mines.tiles import COVERED, FLAG


def stalled(board):
    """The position once every safe cell of one of its layouts has been opened."""
    layout = every_layout(board)[0]
    while safe := solve(board).safe:
        covered = set(covered_cells(board)).difference(safe)
        cells = {(r, c) for r in range(board.rows) for c in range(board.cols)}
        board = showing(board.rows, board.cols, layout, cells - covered)
    return board


def expert(*corner):
    rows = [*corner, *[""] * (16 - len(corner))]
    return position(99, *[row.ljust(30, "H") for row in rows])


@settings(max_examples=250)
@given(small_positions(most_covered=8))
def test_with_few_layouts_no_other_move_wins_more(board):
    board = stalled(board)
    wins = wins_by_first_move(board)
    if any(wins.values()):
        assert wins[best_guess(board).cell] == max(wins.values())
    else:
        assert best_guess(board) is None


@pytest.mark.parametrize("search_budget", [0, guessing._ENDGAME_BUDGET])
@settings(max_examples=150)
@given(board=small_positions())
def test_the_risk_is_the_solvers_and_a_safe_cell_comes_first(search_budget, board):
    solution = solve(board)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(guessing, "_ENDGAME_BUDGET", search_budget)
        (row, col), risk = best_guess(board)
    assert risk == solution.probabilities[row][col] < 1
    assert (risk == 0) == bool(solution.safe)


@pytest.mark.parametrize("board", [position(1, "1H"), position(0, "00"), position(2, "1HH")])
def test_there_is_no_guess_when_only_mines_are_covered(board):
    assert best_guess(board) is None


def test_a_contradiction_is_refused():
    with pytest.raises(RuleError):
        best_guess(position(1, "2H"))


def test_a_blank_board_is_begun_in_a_corner():
    assert best_guess(expert()) == Guess((0, 0), 99 / 480)


@pytest.mark.parametrize("number", "12")
def test_after_a_lone_number_it_tries_another_corner(number):
    assert best_guess(expert(number)).cell in [(0, 29), (15, 0), (15, 29)]


def test_a_toss_up_that_nothing_can_settle_is_taken_at_once():
    # The corner pair touches only the two numbers and two certain mines.
    board = expert("HHH", "36H", "HHH", "5HH")
    assert best_guess(board) == Guess((0, 0), 0.5)


def test_flags_change_nothing():
    board = expert("01H", "12H")
    flagged = replace(board, tiles=board.tiles.replace(bytes([COVERED]), bytes([FLAG]), 40))
    assert best_guess(flagged) == best_guess(board)


def test_a_position_too_complex_to_count_gets_the_lowest_estimate(monkeypatch):
    monkeypatch.setattr(odds, "_COUNTING_BUDGET", 0)
    board = expert("", "H1H2H3")
    solution = solve(board)
    assert not solution.exact
    risks = [risk for row in solution.probabilities for risk in row if risk is not None]
    assert best_guess(board).risk == min(risks) > 0


def test_a_huge_board_gets_a_guess_with_its_exact_risk():
    board = position(8000, *["H" * 200] * 199, "2".ljust(200, "H"))
    (row, col), risk = best_guess(board)
    assert 0 < risk == solve(board).probabilities[row][col] < 0.21
