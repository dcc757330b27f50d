from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from sweeper.mines import Difficulty
from sweeper.mines.generator.cell_sets import CellSets, of_spots, pick, sample, spots


@given(st.integers(1, 6), st.integers(1, 6), st.data())
def test_sets_agree_with_plain_cells(rows, cols, data):
    board = [(row, col) for row in range(rows) for col in range(cols)]
    cells = data.draw(st.sets(st.sampled_from(board)))
    sets = CellSets(rows, cols)
    packed = sets.of_cells(cells)
    near = {other for cell in cells for other in Difficulty(rows, cols, 0).block(cell)}
    assert list(sets.plane(packed)) == [cell in cells for cell in board]
    assert sets.around(packed) & sets.all == sets.of_cells(near)
    assert sets.of_rows(range(-1, 2)) == sets.of_cells(cell for cell in board if cell[0] < 2)
    assert of_spots(spots(packed)) == packed


def test_picking_is_even():
    rng, chosen = Random(1), [0, 1, 2, 40, 700]
    counts = Counter(pick(of_spots(chosen), rng) for _ in range(2000))
    assert set(counts) == {of_spots([spot]) for spot in chosen}
    assert all(340 < count < 460 for count in counts.values())
    assert pick(0, rng) == 0


def test_sampling_is_even():
    rng, cells = Random(1), of_spots([0, 1, 3, 6])
    counts = Counter(sample(cells, 2, rng) for _ in range(2400))
    assert len(counts) == 6
    assert all(two & cells == two and two.bit_count() == 2 for two in counts)
    assert all(340 < count < 460 for count in counts.values())
