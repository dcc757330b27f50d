import pytest

from support.positions import position, scattered
from support.teach import check_reason
from sweeper.mines.coach import hint_for
from sweeper.mines.solver import best_guess, odds, solve


def test_a_safe_move_comes_with_its_reason():
    found = hint_for(position(1, "1F1H"))
    assert (found.kind, found.reason.last.safe) == ("safe", {(0, 3)})


def test_a_refuted_flag_comes_before_a_nearer_safe_move():
    board = position(2, "1H1HHF1H1")
    found = hint_for(board, (0, 0))
    assert (found.kind, found.reason.last.safe) == ("wrong-flag", {(0, 5)})
    check_reason(board, found.reason)


def test_too_many_flags_are_wrong_though_none_is_refuted():
    found = hint_for(position(1, "F1F"))
    assert (found.kind, found.reason) == ("wrong-flag", None)
    assert (found.crowded.cell, found.crowded.cells) == ((0, 1), {(0, 0), (0, 2)})


@pytest.mark.parametrize("row", ["F1H", "H1F", "?1H"])
def test_an_unproven_flag_is_neither_trusted_nor_blamed(row):
    found = hint_for(position(1, row))
    assert (found.kind, found.guess.risk) == ("guess", 0.5)
    assert found.flagged == (row[found.guess.cell[1]] == "F")


def test_the_guess_is_the_one_that_autoplay_measures():
    board = position(5, "1HHHH", "HHHHH", "HHHHH", "HHHH2")
    found = hint_for(board)
    assert found.guess == best_guess(board)
    assert found.least_risk == min(p for row in solve(board).probabilities for p in row if p)


def test_a_cleared_board_has_nothing_left():
    assert hint_for(position(1, "1H1")).kind == "done"


def test_a_position_too_complex_to_count_still_gets_a_true_reason(monkeypatch):
    monkeypatch.setattr(odds, "_COUNTING_BUDGET", 1000)
    board, mines = scattered(20, 20, 0.3, lambda row, col: row % 2 and col % 2)
    found = hint_for(board)
    assert (found.kind, found.exact) == ("safe", False)
    assert not found.reason.last.safe & mines
    check_reason(board, found.reason)
