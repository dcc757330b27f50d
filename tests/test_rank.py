import pytest

from sweeper import Blocks, Minesweeper, rank
from sweeper.game import branch


@pytest.mark.parametrize(
    ("result", "time_ms", "help", "timed", "ranks"),
    [
        ("won", 1, [], True, True),
        ("won", 0, [], True, False),
        ("won", 5000, ["hint"], True, False),
        ("lost", 5000, [], True, False),
        ("lost", 5000, [], False, True),
        ("lost", 5000, ["seed"], False, False),
        ("abandoned", 5000, [], False, False),
    ],
)
def test_what_ranks(result, time_ms, help, timed, ranks):
    assert rank.ranks(result, time_ms, help, timed) == ranks


def begun(seed):
    game = Minesweeper("expert", seed=seed)
    game.open((8, 8), 10)
    return game


def test_a_board_is_known_by_what_it_hides():
    game, copy = begun(1), Minesweeper("expert", seed=7)
    assert rank.board_key(copy.record) is None
    copy.lay(game.board.layout.mine_cells())
    assert rank.board_key(copy.record) == rank.board_key(game.record)
    games = [game, begun(2), Blocks(seed=1), Blocks(seed=2), Blocks("classic", seed=1)]
    assert len({rank.board_key(each.record) for each in games}) == len(games)


def test_a_game_stands_at_its_save_until_it_makes_another_move():
    game = begun(1)
    save = branch(game.record, len(game.record.moves), "loaded")
    game.act("point", 500, 3, 3)
    game.pause(900)
    game.resume()
    assert rank.stands_at(game.record, save)
    assert not rank.stands_at(begun(2).record, save)
    game.mark(game.board.layout.mine_cells()[0])
    assert not rank.stands_at(game.record, save)
    assert not rank.stands_at(Minesweeper("expert").record, Minesweeper("expert").record)
