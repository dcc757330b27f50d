from support.histories import blocks_game, small, store
from sweeper.storage.history.games import History
from sweeper.ui.stats.deleting import deletion_warning


def warning(home, record):
    (added,) = store(home, record)
    with History(home) as history:
        return deletion_warning(history.game(added.id))


def test_a_game_without_a_date_is_named_by_its_result(home):
    assert warning(home, small("won", 2000)).startswith("This game (2.000 s) and its replay")


def test_a_result_of_no_rows_is_not_replaced_by_the_time(home):
    game = blocks_game("classic", pieces=0, date="2024-05-06T12:00:00+00:00")
    text = warning(home, game.record)
    assert (text.startswith("The game of 2024-05-0"), "(0)" in text) == (True, True)
