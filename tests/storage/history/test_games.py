import pytest

from support.histories import (
    SMALL,
    SMALL_CATEGORY,
    blocks_game,
    categories,
    day,
    played_game,
    small,
    store,
)
from sweeper.blocks import MODES
from sweeper.engines import category_from_key
from sweeper.mines import LEVELS, Difficulty, Rules
from sweeper.storage.history import History, Scope, StorageError, prepare, rows
from sweeper.storage.history.rankings import best_games, standing
from sweeper.storage.players import FIRST


def times(history, player=FIRST):
    return [game.summary.time_ms for game in best_games(history, Scope(SMALL_CATEGORY, player))]


def place(history, record):
    return standing(history, history.add(record)).place


def test_reading_a_missing_history_creates_nothing(history, home):
    assert (
        times(history)
        == categories(history)
        == history.imported_players()
        == list(history.games())
        == []
    )
    assert history.add_all([]) == []
    assert not home.exists()


def test_a_game_comes_back_as_it_went_in_and_its_summary_can_be_rebuilt(history):
    records = [
        played_game("beginner", 1, date=day(0)).record,
        played_game("beginner", 2, share=0.8, date=day(1), player="扫雷 '; --").record,
        blocks_game("marathon", pieces=12, date=day(2)).record,
    ]
    history.add_all(map(rows.prepare, records))
    games = list(history.games())
    assert [history.record(game.id).moves for game in games] == [each.moves for each in records]
    assert history.text(games[0].id) == records[0].text()
    assert games[1].player == "扫雷 '; --"
    assert [game.summary for game in games] == [prepare(record).summary for record in records]


def test_a_game_is_stored_once(history):
    assert [history.add(small(date=day(0))).id for _again in range(2)] == [1, 1]
    assert history.count() == 1
    entries = [rows.prepare(small(date=day(number))) for number in (0, 1, 1)]
    assert history.add_all(entries) == [False, True, False]


def test_an_unfinished_save_is_the_same_game_after_an_export(history):
    added = history.add(small("playing"))
    kept = history.record(added.id)
    assert kept.moves[-1].kind == "abandon"
    assert history.add(kept) == added


def test_the_top_ten_and_the_place_of_a_new_time(history):
    assert [place(history, small(time_ms=ms)) for ms in range(100, 1300, 100)] == [
        *range(1, 11),
        *(None, None),
    ]
    assert place(history, small(time_ms=250)) == 3
    assert times(history) == [100, 200, 250, 300, 400, 500, 600, 700, 800, 900]


def test_only_unaided_wins_of_ones_own_are_ranked(history):
    others = [small("lost"), small("abandoned"), small(help="retry"), small(origin="imported")]
    for number, record in enumerate(others):
        record.header["date"] = day(number)
        history.add(record)
    assert times(history) == []
    assert [game.ranked for game in history.games()] == [False] * 4


def test_no_guess_boards_are_ranked_apart(history):
    assert place(history, small(time_ms=500)) == 1
    assert place(history, small(time_ms=900, **{"no-guess": "yes"})) == 1
    assert categories(history) == [SMALL_CATEGORY, Rules(SMALL._replace(no_guess=True))]


def test_ties_rank_alike_in_whatever_order_they_were_stored(tmp_path):
    records = [small(date=day(2)), small(date=day(1)), small(date=day(1), flag=True)]
    rankings = []
    for name, order in (("a", records), ("b", records[::-1])):
        store(tmp_path / name, *order)
        with History(tmp_path / name) as history:
            rankings.append(
                [(g.source.date.day, g.digest) for g in best_games(history, Scope(SMALL_CATEGORY))]
            )
    assert rankings[0] == rankings[1]
    assert [date for date, _digest in rankings[0]] == [2, 2, 3]


def test_a_clock_set_anywhere_loses_no_game_and_changes_no_time(history):
    dates = [day(0), "0001-01-01T00:00+14:00", "9999-12-31T23:59-12:00", "0001-01-01", "1969-01-01"]
    for number, date in enumerate(dates):
        history.add(small(time_ms=100 + number, date=date))
    assert times(history) == [100, 101, 102, 103, 104]
    assert all(game.source.local_date for game in history.games())


def test_a_player_can_be_counted_as_ones_own_and_apart_again(history):
    history.add(small(time_ms=500))
    history.add(small(time_ms=300, origin="imported", player="A"))
    history.add(small(time_ms=100, origin="imported"))
    assert (times(history), times(history, "A"), times(history, "")) == ([500], [300], [100])
    history.count_as_own("A")
    assert place(history, small(time_ms=400, origin="imported", player="A")) == 2
    assert times(history) == [300, 400, 500]
    assert history.imported_players() == [("A", 2, FIRST), ("", 1, None)]
    history.count_as_own("A", None)
    assert (times(history), times(history, "A")) == ([500], [300, 400])


def test_deleting_takes_the_records_along_and_nothing_else(history):
    first = history.add(small(time_ms=1))
    history.add(small(time_ms=2))
    history.add(small(time_ms=3, origin="imported", player="A"))
    history.add(played_game("beginner", 1).record)
    history.delete(first.id)
    assert times(history) == [2]
    with pytest.raises(StorageError, match="no longer in the history"):
        history.record(first.id)
    history.delete(2, first.id)
    assert [game.id for game in history.games()] == [3, 4]
    assert history.text(2) is None


def test_an_id_is_never_used_again(history):
    history.delete(history.add(small()).id)
    assert history.add(small("lost")).id == 2


def test_categories_have_a_key_and_an_order():
    no_guess = Difficulty(1000, 999, 5, True)
    categories = [*map(Rules, (*LEVELS.values(), SMALL, no_guess)), Rules(no_guess, hard=True)]
    categories += [MODES["marathon"], MODES["classic"]]
    assert [category_from_key(each.key) for each in categories] == categories
    backwards = categories[::-1]
    assert sorted(backwards, key=lambda each: each.order) == categories


def test_a_reader_that_dawdles_holds_no_lock(history, home):
    store(home, small(time_ms=1), small(time_ms=2))
    games = history.games()
    next(games)
    assert store(home, small(time_ms=3))[0].id == 3
