from datetime import date

import pytest

from support.histories import EXPERT, SMALL_CATEGORY, day, invent, small, store
from sweeper.blocks import MODES
from sweeper.storage.history import History, Scope
from sweeper.storage.history.scope import last_days
from sweeper.storage.history.statistics import ORDERS, ordered_ids, progress, recent_losses


def figures(home, scope):
    with History(home) as history:
        return progress(history, scope)


def test_the_figures_of_a_short_career(home):
    career = [
        small("won", 4000),
        small("won", 2000, flag=True),
        small("lost", 50, help="undo"),
        small("won", 5000),
        small("abandoned"),
        small("won", 10, help="seed"),
        small("won", 3000),
        small("lost"),
        small("won", 9000),
        small("won", 7000),
    ]
    for number, record in enumerate(career):
        record.header["date"] = day(number)
    store(home, *reversed(career))
    found = figures(home, Scope(SMALL_CATEGORY))
    results = found.results
    assert (results.played, results.won, results.lost, results.abandoned) == (8, 6, 1, 1)
    assert (results.practice, results.win_rate) == (2, 0.75)
    assert (results.streak, results.longest_streak) == (2, 3)
    assert (found.best, found.median, found.best_without_flags) == (2000, 4500, 3000)
    assert (found.mean_of_last(5), found.mean_of_last(12)) == (5200, None)
    assert found.best_rate == 1.0
    with History(home) as history:
        assert recent_losses(history, Scope(SMALL_CATEGORY), 5) == [3]


def test_no_games_and_a_win_in_no_time(home):
    empty = figures(home, Scope(SMALL_CATEGORY))
    assert (empty.results.win_rate, empty.best, empty.median, empty.best_rate) == (None,) * 4
    assert empty.results.streak == empty.results.longest_streak == 0
    store(home, small(time_ms=0))
    instant = figures(home, Scope(SMALL_CATEGORY))
    assert (instant.best, instant.best_rate) == (None, None)


def test_a_period_is_whole_local_days_and_leaves_out_the_future_and_the_undated(home):
    dates = ["2026-03-01T23:59:59", "2026-03-02", "2026-03-30T23:59", "2026-03-31", "2026-04-01"]
    store(home, small(time_ms=9), *(small(time_ms=n, date=d) for n, d in enumerate(dates)))
    today = date(2026, 3, 31)
    assert figures(home, Scope(SMALL_CATEGORY, period=last_days(1, today))).values == [3]
    assert figures(home, Scope(SMALL_CATEGORY, period=last_days(30, today))).values == [1, 2, 3]
    assert figures(home, Scope(SMALL_CATEGORY)).values == [9, 1, 2, 3, 4]


def test_in_marathon_the_highest_score_is_best(home):
    invent(home, 20, MODES["marathon"])
    found = figures(home, Scope(MODES["marathon"]))
    with History(home) as history:
        scores = [game.summary.figures.score for game in history.games()]
    assert (found.values, found.best) == (scores, max(scores))


def test_every_order_agrees_with_the_figure_that_it_names(home):
    invent(home, 60)
    invent(home, 30, MODES["marathon"])
    checked = set()
    with History(home) as history:
        for category in (EXPERT, MODES["marathon"]):
            for order in ORDERS:
                games = history.page(ordered_ids(history, Scope(category), order, True))
                parts = [game.summary.metrics or game.summary.figures for game in games]
                if hasattr(parts[0], order):
                    values = [getattr(part, order) for part in parts]
                    assert values == pytest.approx(sorted(values, reverse=True)), order
                    checked.add(order)
    assert set(ORDERS) - checked == {"date", "result", "player", "pieces_per_second"}


@pytest.mark.parametrize(("descending", "expected"), [(True, [3, 1, 2]), (False, [1, 3, 2])])
def test_a_game_without_the_figure_sorts_last_either_way(home, descending, expected):
    store(home, small(time_ms=900), small(time_ms=0), small(time_ms=100))
    with History(home) as history:
        assert (
            ordered_ids(history, Scope(SMALL_CATEGORY), "bbbv_per_second", descending) == expected
        )


def test_imported_games_are_played_and_won_but_make_no_win_rate_or_streak(home):
    def imported(ending, number):
        return small(ending, 100 + number, origin="imported", player="Zoë", date=day(number))

    store(home, imported("won", 1), imported("won", 3), imported("lost", 5))
    alone = figures(home, Scope(SMALL_CATEGORY, "Zoë"))
    assert (alone.results.played, alone.results.won, alone.best) == (3, 2, 101)
    assert (alone.results.win_rate, alone.results.longest_streak) == (None, 0)
    store(home, small("lost", date=day(0)), *(small(date=day(number)) for number in (2, 4, 6)))
    with History(home) as history:
        history.count_as_own("Zoë")
    mixed = figures(home, Scope(SMALL_CATEGORY)).results
    assert (mixed.played, mixed.won, mixed.win_rate, mixed.streak) == (7, 5, 0.75, 3)
