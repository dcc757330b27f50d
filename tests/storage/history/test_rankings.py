import statistics

import pytest

from support.histories import SMALL, SMALL_CATEGORY, blocks_game, day, played_game, small
from sweeper.blocks import MODES
from sweeper.mines import Minesweeper
from sweeper.storage.history import EVERYONE, Scope
from sweeper.storage.history.rankings import (
    best_games,
    best_record,
    levels,
    standing,
    to_beat,
    was_paused,
)
from sweeper.storage.players import FIRST


def stands(history, record):
    return standing(history, history.add(record))


def test_the_time_to_beat_comes_with_its_game(history, home):
    assert to_beat(history, SMALL_CATEGORY, FIRST) is None
    assert not home.exists()
    for record in (small(time_ms=9), small(time_ms=5), small(time_ms=1, player="Ann")):
        history.add(record)
    assert to_beat(history, SMALL_CATEGORY, FIRST) == 5
    assert best_record(history, SMALL_CATEGORY, FIRST) == small(time_ms=5)
    with history.writing() as db:
        db.execute("UPDATE records SET packed = x'00'")
    assert to_beat(history, SMALL_CATEGORY, FIRST) == 5
    assert best_record(history, SMALL_CATEGORY, FIRST) is None


@pytest.mark.parametrize("earlier", [[700], [700, 100], [5, 900, 20], [400, 100, 800, 200]])
def test_a_game_is_compared_with_earlier_games_only(history, earlier):
    for record in (*(small(time_ms=ms) for ms in earlier), small("lost", 1), small(player="Ann")):
        history.add(record)
    found = stands(history, small(time_ms=50))
    assert found.median == statistics.median(earlier)
    assert (found.previous_best, found.gain) == (min(earlier), min(earlier) - 50)
    assert (found.place, found.is_record) == ((1, True) if min(earlier) > 50 else (3, False))


def test_the_first_win_is_a_record_and_a_tie_is_not(history):
    first, tie = (stands(history, small(date=day(number))) for number in range(2))
    assert (first.is_record, first.gain, first.median) == (True, None, None)
    assert (tie.is_record, tie.gain, tie.place) == (False, 0, 2)


def test_what_was_not_earned_gets_no_praise(history):
    lucky = Minesweeper(SMALL)
    lucky.lay([(0, 4), (1, 4)])
    lucky.open((0, 0), 0)
    assert lucky.state == "won"
    no_rows = blocks_game("marathon", pieces=0).record
    for record in (lucky.record, no_rows, small("lost"), small(help="retry")):
        assert stands(history, record) is None


def test_a_classic_first_click_ranks_with_the_ordinary_games(history):
    history.add(small(time_ms=9))
    found = stands(history, small(time_ms=5, **{"first-click": "safe"}))
    assert (found.is_record, found.gain) == (True, 4)


def test_a_higher_score_is_a_gain(history):
    low, high = (blocks_game("marathon", pieces=count) for count in (8, 20))
    history.add(low.record)
    found = stands(history, high.record)
    assert (found.is_record, found.gain) == (True, high.score - low.score)
    assert to_beat(history, MODES["marathon"], FIRST) == high.score


def test_rankings_without_flags_and_by_rate(history):
    games = [played_game("beginner", seed) for seed in range(6)]
    for game in games:
        history.add(game.record)
    rates = [game.summary.metrics.bbbv_per_second for game in history.games()]
    by_rate = best_games(history, Scope(games[0].category), "rate")
    assert [game.summary.metrics.bbbv_per_second for game in by_rate] == sorted(rates)[::-1]
    history.add(small(time_ms=1, flag=True))
    clean = history.add(small(time_ms=2))
    assert [game.id for game in best_games(history, Scope(SMALL_CATEGORY), "no-flags")] == [
        clean.id
    ]


@pytest.mark.parametrize("pause", [False, True])
def test_a_pause_is_found(history, pause):
    game = Minesweeper(SMALL)
    game.lay([(0, 2), (1, 2)])
    game.open((0, 0), 0)
    if pause:
        game.act("pause", 5)
        game.act("resume", 5)
    game.open((0, 4), 9)
    assert was_paused(history, history.add(game.record)) == pause


def test_the_levels_of_a_player_leave_out_those_of_the_others(history):
    history.add(small(time_ms=700, date=day(1)))
    history.add(small("lost", date=day(2), player="Ann"))
    history.add(small(time_ms=300, date=day(3), origin="imported", player="Zoë"))
    marathon = blocks_game("marathon", pieces=12)
    history.add(marathon.record)

    def bests(who):
        return {level.category: level.best for level in levels(history, who)}

    assert bests(FIRST) == {SMALL_CATEGORY: 700, MODES["marathon"]: marathon.score}
    assert bests(history.player_named("Ann")) == {SMALL_CATEGORY: None}
    assert (bests("Zoë"), bests("Nobody")) == ({SMALL_CATEGORY: 300}, {})
    assert bests(EVERYONE) == {**bests(FIRST), **bests("Zoë")}
