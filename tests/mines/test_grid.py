from random import Random

import pytest

from sweeper import Difficulty, Minesweeper, SweepListener
from sweeper.mines import board
from sweeper.mines.grid import Grid, ones


@pytest.mark.parametrize("share", [0.3, 0.41, 0.6, 0.97, 1])
@pytest.mark.parametrize("size", [(1, 1), (1, 300), (70, 1), (60, 130)])
def test_a_flood_by_rows_takes_the_same_cells_as_one_by_runs(size, share):
    grid, luck = Grid(*size), Random(1)
    cells = bytes(luck.random() < share for _cell in range(size[0] * size[1]))
    by_runs, by_rows = (bytearray(grid.with_guards(cells, 0)) for _copy in range(2))
    starts = list(ones(by_runs))
    luck.shuffle(starts)
    for start in (start for start in starts if by_runs[start]):
        wanted = sorted(i for span in grid.take_region(by_runs, start) for i in range(*span))
        first, taken = grid.take_area(by_rows, start)
        assert [first + index for index in ones(taken)] == wanted
        assert by_rows == by_runs


@pytest.mark.parametrize("seed", range(20))
def test_a_game_is_the_same_whichever_way_its_floods_are_done(seed, monkeypatch):
    def history(runs_a_row):
        monkeypatch.setattr(board, "_RUNS_A_ROW", runs_a_row)
        luck = Random(seed)
        game = Minesweeper(Difficulty(12, 25, seed), seed=seed)
        told = []
        listener = SweepListener()
        listener.swept = lambda cells: told.append((len(cells), list(cells), game.dump()))
        game.subscribe(listener)
        for _move in range(150):
            act = luck.choice([game.mark] * 9 + [game.open, game.chord])
            act((luck.randrange(12), luck.randrange(25)))
        return told

    assert history(0) == history(1) == history(99) != []
