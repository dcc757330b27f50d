from random import Random

from support.histories import played_game
from sweeper import Minesweeper
from sweeper.mines.replay import Replay


def facts(game):
    return game.dump(), game.now, game.time_ms, game.pointer, game.press, game.changes, game.record


def test_a_seek_in_any_direction_equals_playing_up_to_there():
    record = played_game("beginner", 1).record
    replay, luck = Replay(record), Random(1)
    for count in [*luck.choices(range(len(record.moves)), k=100), len(record.moves), 0]:
        replay.seek(count)
        assert facts(replay.game) == facts(Minesweeper.from_record(record, count))
