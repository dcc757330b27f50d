from random import Random

import pytest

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
