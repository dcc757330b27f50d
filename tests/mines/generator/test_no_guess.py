import hashlib
import itertools
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweeper.mines import LEVELS, Difficulty, Layout, Minesweeper, NoBoardError
from sweeper.mines.board import spared_cells
from sweeper.mines.generator import no_guess
from sweeper.mines.generator.cell_sets import CellSets
from sweeper.mines.generator.no_guess import no_guess_layout
from sweeper.mines.solver import Position, solve


def generate(difficulty, start, seed=0, questions=1000):
    asked = itertools.count()
    return no_guess_layout(difficulty, start, seed, lambda: next(asked) < questions)


def solver_wins(layout, start):
    """Play the real game, opening only what the solver proves safe from what it shows."""
    size = layout.grid.rows, layout.grid.cols, layout.mines
    game = Minesweeper(Difficulty(*size))
    game.lay_out(layout)
    safe = [start]
    while safe:
        for cell in safe:
            game.open(cell)
        safe = [] if game.over else solve(Position(*size, game.visible())).safe
    return game.state == "won"


def assert_fair(difficulty, start, seed=0):
    layout = generate(difficulty, start, seed)
    assert (layout.grid.rows, layout.grid.cols, layout.mines) == difficulty[:3]
    assert not any(map(layout.has_mine, spared_cells(difficulty, start)))
    assert solver_wins(layout, start)


def fair_by_brute_force(difficulty, start):
    """Every layout that the game could lay and logic can clear. It shares no code with either."""
    cells = set(itertools.product(range(difficulty.rows), range(difficulty.cols)))
    blocks = {cell: set(difficulty.block(cell)) for cell in cells}
    fair = set()

    def click(cell, opened, layouts):
        by_number = defaultdict(list)
        for mines in layouts:
            by_number[len(mines & blocks[cell])].append(mines)
        for alike in by_number.values():
            if len(alike) == 1:
                fair.update(alike)
            elif safe := cells.difference(opened, *alike):
                click(min(safe), opened | {min(safe)}, alike)

    click(start, {start}, map(frozenset, itertools.combinations(cells - {start}, difficulty.mines)))
    return {mines for mines in fair if mines.isdisjoint(spared_cells(difficulty, start))}


@pytest.mark.parametrize("level", LEVELS)
def test_levels_need_no_guess_from_corners_edges_and_the_middle(level):
    rows, cols, _, _ = difficulty = LEVELS[level]
    starts = itertools.product((0, rows // 2, rows - 1), (0, cols // 2, cols - 1))
    for seed, start in enumerate(starts):
        assert_fair(difficulty, start, seed)


@pytest.mark.parametrize(
    ("rows", "cols", "mines"),
    [
        (16, 30, 130),
        (16, 30, 170),
        (16, 30, 240),
        (16, 30, 470),
        (16, 30, 471),
        (16, 30, 479),
        (9, 9, 35),
        (2, 60, 24),
        (60, 2, 24),
        (3, 50, 45),
        (1, 40, 13),
        (40, 1, 13),
        (1, 1, 0),
        (2, 2, 3),
        (40, 40, 1),
        (50, 50, 500),
    ],
)
def test_dense_thin_tiny_and_large_boards_need_no_guess(rows, cols, mines):
    for seed, start in enumerate([(0, 0), (rows - 1, cols // 2), (rows // 2, cols // 2)]):
        assert_fair(Difficulty(rows, cols, mines), start, seed)


@settings(max_examples=100)
@given(st.integers(5, 14), st.integers(3, 14), st.data())
def test_any_board_with_room_for_an_opening_needs_no_guess(rows, cols, data):
    mines = data.draw(st.integers(1, rows * cols - 9))
    start = data.draw(st.integers(0, rows - 1)), data.draw(st.integers(0, cols - 1))
    assert_fair(Difficulty(rows, cols, mines), start, data.draw(st.integers(0, 99)))


@pytest.mark.parametrize("start", [(0, 0), (15, 3), (16, 19), (40, 10), (63, 19)])
def test_a_board_proved_band_by_band_needs_no_guess(monkeypatch, start):
    monkeypatch.setattr(no_guess, "_BAND_CELLS", 100)
    for seed in range(3):
        assert_fair(Difficulty(64, 20, 340), start, seed)


@pytest.mark.parametrize(("rows", "cols"), [(1, 6), (2, 2), (2, 3), (5, 2), (3, 3), (3, 4)])
def test_tiny_boards_are_refused_exactly_when_none_is_fair(rows, cols):
    starts = itertools.product(range((rows + 1) // 2), range((cols + 1) // 2))
    for start, mines in itertools.product(starts, range(rows * cols)):
        difficulty = Difficulty(rows, cols, mines)
        if fair := fair_by_brute_force(difficulty, start):
            assert frozenset(generate(difficulty, start).mine_cells()) in fair
        else:
            with pytest.raises(NoBoardError, match="needs a guess after this first click"):
                generate(difficulty, start)


def test_the_one_fair_board_without_an_opening_is_found():
    difficulty = Difficulty(4, 4, 8)
    ring = set(difficulty.block((1, 1))) - {(1, 1)}
    assert set(generate(difficulty, (1, 1)).mine_cells()) == ring


@pytest.mark.parametrize("size", [(16, 30, 472), (1000, 1000, 999_998), (2, 1000, 301), (50, 2, 1)])
def test_a_hopeless_board_is_refused_without_a_search(size):
    with pytest.raises(NoBoardError, match="needs a guess after this first click"):
        generate(Difficulty(*size), (1, 1), questions=0)


@pytest.mark.parametrize("few_layouts", [0, 1000], ids=["drawn", "shuffled"])
def test_every_fair_layout_is_as_likely_as_the_next(monkeypatch, few_layouts):
    monkeypatch.setattr(no_guess, "_FEW_LAYOUTS", few_layouts)
    difficulty, start, each = Difficulty(4, 4, 3), (0, 0), 25
    fair = fair_by_brute_force(difficulty, start)
    layouts = (generate(difficulty, start, seed) for seed in range(each * len(fair)))
    counts = Counter(frozenset(layout.mine_cells()) for layout in layouts)
    assert set(counts) == fair
    chi_square = sum((count - each) ** 2 / each for count in counts.values())
    freedom = len(fair) - 1
    assert chi_square < freedom + 3.5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(("level", "boards"), [("beginner8", 100), ("expert", 8)])
def test_a_level_passes_over_no_fair_draw(monkeypatch, level, boards):
    rows, cols, _, _ = difficulty = LEVELS[level]
    draw, drawn = no_guess._draw, []

    def noted(*arguments):
        mines = draw(*arguments)
        drawn.append(Layout(rows, cols, CellSets(rows, cols).plane(mines)))
        return mines

    monkeypatch.setattr(no_guess, "_draw", noted)
    chosen = [generate(difficulty, (3, 3), seed).is_mine for seed in range(boards)]
    assert len(drawn) > boards
    assert [layout.is_mine for layout in drawn if solver_wins(layout, (3, 3))] == chosen


@pytest.mark.parametrize("size", [(16, 30, 99), (16, 30, 240), (1000, 1000, 200_000)])
def test_a_search_that_is_ended_gives_no_board(size):
    with pytest.raises(NoBoardError, match="found in time"):
        generate(Difficulty(*size), (0, 0), questions=0 if size[2] == 99 else 2)


@pytest.mark.parametrize(
    ("size", "digest"),
    [
        ((4, 4, 3), "e8bdcccae2ff"),
        ((9, 9, 10), "fedbd904f483"),
        ((16, 30, 99), "209cde59b64b"),
        ((16, 30, 170), "1313ac6f7953"),
        ((200, 200, 8000), "2fde4ae49321"),
    ],
)
def test_a_seed_gives_the_same_board_for_ever(size, digest):
    layouts = b"".join(generate(Difficulty(*size), (0, 1), seed).is_mine for seed in range(3))
    assert hashlib.sha256(layouts).hexdigest()[:12] == digest
