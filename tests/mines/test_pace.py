import pytest

from support.boards import drawn
from sweeper.mines.replay import pace_of


@pytest.mark.parametrize(
    ("opened", "time_ms", "ahead"),
    [(3, 0, 0), (3, 999, 0), (3, 1000, -1), (5, 1000, 1), (5, 2500, -1), (5, 99_000, -1)],
)
def test_the_pace_compares_open_cells_at_the_same_time_on_the_clock(opened, time_ms, ahead):
    best = drawn("...*.*..")
    best.mark((0, 3), 200)
    best.open((0, 0), 5000)
    best.pause(5500)
    best.resume()
    best.open((0, 4), 6000)
    best.open((0, 7), 7500)
    assert best.state == "won"
    assert pace_of(best.record).cells_ahead(opened, time_ms) == ahead
