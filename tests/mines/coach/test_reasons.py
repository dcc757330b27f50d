from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from support.positions import covered_cells, position, scattered, small_positions
from support.teach import can_be, check_reason, playing
from sweeper.mines import Difficulty
from sweeper.mines.coach import Reason, explain, hint_for, position_of
from sweeper.mines.coach.reasons import safe_at_a_glance
from sweeper.mines.solver import Position, best_guess, odds, solve
from sweeper.mines.tiles import COVERED, FLAG


def easiest(board, near=(0, 0)):
    reason = explain(board, solve(board).safe, near, mine=False)
    check_reason(board, reason)
    return reason


def cited(step):
    return [number.cell for number in step.numbers]


@pytest.fixture(scope="module")
def reasons():
    """Every hint of some dense games, and a reason for the last cell of each kind besides."""
    found = []
    for seed in range(1, 70):
        for game in playing(Difficulty(9, 9, 17), seed, at_once=True):
            board = position_of(game)
            solution = solve(board)
            for cells, mine in (
                (solution.safe, False),
                (solution.safe[-1:], False),
                (solution.mines[-1:], True),
            ):
                if cells:
                    reason = explain(board, cells, (4, 4), mine=mine)
                    assert (reason.last.mines if mine else reason.last.safe) & set(cells)
                    found.append((board, reason))
    return found


def test_every_reason_in_real_games_is_sufficient(reasons):
    for board, reason in reasons:
        check_reason(board, reason)
    kinds = Counter(reason.last.pattern or reason.last.rule for _board, reason in reasons)
    assert set(kinds) == {"one", "two", "1-1", "1-2", "1-2-1", "1-2-2-1", "chain", "count"}


def test_chains_and_counts_cite_no_number_in_vain(reasons):
    for board, reason in reasons:
        step = reason.last
        if step.rule in ("chain", "count"):
            known = {c: c in s.mines for s in reason.steps for c in s.cells if c in step.given}
            for spared in cited(step):
                others = [cell for cell in cited(step) if cell != spared]
                assert any(
                    can_be(board, others, known | {c: c in step.safe}, count=step.rule == "count")
                    for c in step.cells
                )


@settings(max_examples=150)
@given(small_positions())
def test_every_certain_cell_has_a_sufficient_reason(board):
    solution = solve(board)
    for cell in solution.safe + solution.mines:
        reason = explain(board, [cell], cell, mine=cell in solution.mines)
        assert cell in reason.last.cells
        check_reason(board, reason)


def test_the_check_refuses_a_reason_that_lacks_a_number():
    board = position(2, "HHHHH", "11211")
    step = easiest(board, (0, 2)).last
    with pytest.raises(AssertionError):
        check_reason(board, Reason((step._replace(numbers=step.numbers[:1]),), frozenset()))


def test_the_mine_is_explained_before_the_cell_that_it_frees():
    first, last = easiest(position(1, "1H1H")).steps
    assert (cited(first), first.mines) == ([(0, 0)], {(0, 1)})
    assert (cited(last), last.safe, last.given) == ([(0, 2)], {(0, 3)}, {(0, 1)})


@pytest.mark.parametrize(
    ("total", "rows", "pattern", "mines", "safe"),
    [
        (2, ["HHHHH", "11HHH"], "1-1", [], [(0, 2), (1, 2)]),
        (3, ["HHHHH", "H123H"], "1-2", [(0, 3)], [(0, 0), (1, 0)]),
        (
            2,
            ["HHHHH", "H121H"],
            "1-2-1",
            [(0, 1), (0, 3)],
            [(0, 0), (0, 2), (0, 4), (1, 0), (1, 4)],
        ),
        (2, ["HHHH", "1221"], "1-2-2-1", [(0, 1), (0, 2)], [(0, 0), (0, 3)]),
    ],
)
def test_patterns_have_their_names(total, rows, pattern, mines, safe):
    step = easiest(position(total, *rows), (0, 2)).last
    assert (step.pattern, sorted(step.mines), sorted(step.safe)) == (pattern, mines, safe)


def test_an_easier_rule_beats_a_nearer_cell():
    assert easiest(position(2, "HHHHHHHHH", "11HHHHHHH"), (0, 2)).last.rule == "two"
    assert cited(easiest(position(2, "HHHHHHHHH", "11HHHHHH0"), (0, 2)).last) == [(1, 8)]


def test_of_equally_easy_steps_the_nearest_wins():
    board = position(2, "1H1HHH1H1")
    assert easiest(board, (0, 0)).last.safe == {(0, 3)}
    assert easiest(board, (0, 8)).last.safe == {(0, 5)}


def test_the_mine_count_is_the_last_resort():
    step = easiest(position(1, "H1HHH")).last
    assert (step.rule, cited(step), step.left) == ("count", [(0, 1)], 1)
    assert step.safe == {(0, 3), (0, 4)}


def test_flags_are_never_trusted(reasons):
    for board, _reason in reasons[::15]:
        flagged = replace(board, tiles=board.tiles.replace(bytes([COVERED]), bytes([FLAG])))
        if safe := solve(board).safe:
            check_reason(board, explain(flagged, safe, (0, 0), mine=False))


def test_a_large_board_is_reasoned_about_near_the_player():
    board, mines = scattered(150, 150, 0.15, lambda row, col: row < 140)
    reason = easiest(board, (139, 149))
    assert all(row > 130 and col > 130 for step in reason.steps for row, col in cited(step))
    glanced = safe_at_a_glance(board, (139, 70))
    assert glanced and not glanced & mines and glanced <= set(covered_cells(board))


def test_a_proof_out_of_reach_is_owned_up_to():
    board = Position(101, 101, 1, bytes([1] + [COVERED] * (101 * 101 - 1)))
    step = explain(board, [(50, 50)], (50, 50), mine=False).last
    assert (step.rule, step.safe) == ("whole", {(50, 50)})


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


def test_a_supposition_is_followed_where_the_numbers_are_too_complex_to_count():
    board, _mines = scattered(30, 30, 0.35, lambda row, col: (row + 2 * col) % 3 == 0)
    reason = explain(board, [(2, 21)], (2, 21), mine=False)
    assert (2, 21) in reason.last.safe and reason.last.can_be_told
    check_reason(board, reason)


def test_a_position_too_complex_to_count_still_gets_a_true_reason(monkeypatch):
    monkeypatch.setattr(odds, "_COUNTING_BUDGET", 1000)
    board, mines = scattered(20, 20, 0.3, lambda row, col: row % 2 and col % 2)
    found = hint_for(board)
    assert (found.kind, found.exact) == ("safe", False)
    assert not found.reason.last.safe & mines
    check_reason(board, found.reason)
