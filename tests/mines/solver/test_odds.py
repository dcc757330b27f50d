import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.positions import covered_cells, every_layout, position, scattered, small_positions
from sweeper.errors import RuleError
from sweeper.mines.solver import Position, solve
from sweeper.mines.solver.counting import Budget, Tally
from sweeper.mines.solver.weighing import weigh


def assert_matches_brute_force(board):
    layouts = every_layout(board)
    if not layouts:
        with pytest.raises(RuleError):
            solve(board)
        return
    counts = {cell: sum(cell in layout for layout in layouts) for cell in covered_cells(board)}
    solution = solve(board)
    assert solution.exact
    assert solution.probabilities == [
        [counts[r, c] / len(layouts) if (r, c) in counts else None for c in range(board.cols)]
        for r in range(board.rows)
    ]
    assert solution.safe == [cell for cell, count in counts.items() if count == 0]
    assert solution.mines == [cell for cell, count in counts.items() if count == len(layouts)]


@settings(max_examples=400)
@given(small_positions())
def test_it_matches_brute_force(board):
    assert_matches_brute_force(board)


@settings(max_examples=400)
@given(small_positions(), st.integers(0, 29), st.sampled_from([-1, 1]), st.booleans())
def test_it_refuses_just_those_positions_that_no_layout_fits(board, index, change, in_total):
    tiles = bytearray(board.tiles)
    if in_total:
        board = replace(board, mines=(board.mines + change) % len(tiles))
    else:
        index %= len(tiles)
        tiles[index] = (tiles[index] + change) % 9
    assert_matches_brute_force(replace(board, tiles=tiles))


def test_it_matches_the_samples(samples):
    lines = (samples / "positions.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for sample in map(json.loads, lines):
        solution = solve(Position.parse(sample["position"]))
        assert solution.exact, sample["id"]
        for row, expected in zip(solution.probabilities, sample["probabilities"], strict=True):
            assert [risk is None for risk in row] == [risk is None for risk in expected]
            errors = [abs(a - b) for a, b in zip(row, expected, strict=True) if a is not None]
            assert max(errors, default=0) < 1e-9, sample["id"]


def test_marks_count_for_nothing():
    assert solve(position(2, "1F?", "FFH")) == solve(position(2, "1HH", "HHH"))


def test_the_mine_total_is_part_of_the_logic():
    assert solve(position(1, "H1H1HH")).safe == [(0, 0), (0, 4), (0, 5)]
    assert solve(position(3, "H1H1HH")).mines == [(0, 0), (0, 4), (0, 5)]


def test_a_chance_that_would_round_to_one_is_not_called_certain():
    tally = Tally(web=[], least=1, ways=[10**30, 1], groups={(0,): [10**30, 0], (1,): [0, 1]})
    odds = weigh([tally], interior=3, mines=2, budget=Budget(1000))
    assert odds.chances == pytest.approx({(0,): 1, (1,): 0})
    assert all(0 < chance < 1 for chance in odds.chances.values())


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (position(3, "HHH", "HH4"), "row 1, column 2"),
        (position(1, "000", "010", "000"), "row 1, column 1"),
        (position(3, "HHHH", "H16H", "HHHH"), "row 1, column [12]"),
        (position(1, "HHH", "H3H"), "total is 1, but the numbers allow only 3 to 3"),
        (position(4, "1HH", "HHH"), "total is 4, but the numbers allow only 1 to 3"),
    ],
)
def test_a_contradiction_is_named(board, cause):
    with pytest.raises(RuleError, match=cause):
        solve(board)


def assert_sound(solution, board, mine_cells):
    assert mine_cells.issuperset(solution.mines)
    assert mine_cells.isdisjoint(solution.safe)
    risks = {(r, c): solution.probabilities[r][c] for r, c in covered_cells(board)}
    assert [cell for cell, risk in risks.items() if risk <= 0] == solution.safe
    assert [cell for cell, risk in risks.items() if risk >= 1] == solution.mines
    assert sum(risks.values()) == pytest.approx(board.mines, rel=0.05)


def test_too_complex_still_gives_what_is_certain():
    board, mine_cells = scattered(40, 40, 0.35, lambda row, col: row % 2 and col % 2)
    solution = solve(board)
    assert not solution.exact
    assert solution.safe
    assert solution.mines
    assert_sound(solution, board, mine_cells)


@pytest.mark.parametrize("budget", ["_COUNTING_BUDGET", "_WEIGHING_BUDGET"])
def test_estimates_lie_near_the_truth(monkeypatch, budget):
    board, mine_cells = scattered(16, 30, 0.25, lambda row, col: (3 * row + 5 * col) % 7 == 0)
    truth = solve(board)
    monkeypatch.setattr(f"sweeper.mines.solver.odds.{budget}", 0)
    rough = solve(board)
    assert truth.exact
    assert not rough.exact
    assert_sound(rough, board, mine_cells)
    cells = covered_cells(board)
    error = sum(abs(truth.probabilities[r][c] - rough.probabilities[r][c]) for r, c in cells)
    assert error / len(cells) < 0.03


def test_the_largest_board_is_solved_exactly():
    rows = ["H" * 1000] * 1000
    rows[0] = "1" + "H" * 999
    solution = solve(position(200_000, *rows))
    assert solution.exact
    assert solution.probabilities[1][1] == 1 / 3
    assert solution.probabilities[999][999] == 199_999 / 999_996
