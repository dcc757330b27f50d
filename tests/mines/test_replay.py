from random import Random

import pytest

from support.boards import drawn
from support.histories import played_game
from sweeper import Minesweeper
from sweeper.mines.replay import Replay, pace_of


def facts(game):
    return game.dump(), game.now, game.time_ms, game.pointer, game.press, game.changes, game.record


def test_a_seek_in_any_direction_equals_playing_up_to_there():
    record = played_game("beginner", 1).record
    replay, luck = Replay(record), Random(1)
    for count in [*luck.choices(range(len(record.moves)), k=100), len(record.moves), 0]:
        replay.seek(count)
        assert facts(replay.game) == facts(Minesweeper.from_record(record, count))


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
