from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweeper.ui.stats import plots


def times(values):
    return plots.Series(values, True, 0.1, 1000)


def scores(values):
    return plots.Series(values, False, 1)


def timeline(series):
    count = len(series.values)
    return plots.timeline(series, range(1, count + 1), plots.count_axis(count))


def test_the_staircase_steps_at_each_personal_best():
    plot = timeline(times([9000, 7000, 8000, 7000, 4000, 6000]))
    assert plot.stairs == [(1, 9), (2, 9), (2, 7), (5, 7), (5, 4), (6, 4)]
    assert [dot.game for dot in plot.dots if dot.tone == "good"] == [0, 1, 4]
    assert [median for _game, median in plot.curve] == [9, 8, 8, 7.5, 7, 7]


def test_a_score_is_best_when_highest():
    assert timeline(scores([500, 300, 900])).stairs == [(1, 500), (3, 500), (3, 900), (3, 900)]


def test_a_long_career_is_thinned_but_keeps_its_bests():
    values = [60_000 + game % 97 for game in range(50_000)]
    values[31_337] = 20_000
    dots = timeline(times(values)).dots
    assert len(dots) < plots.MAX_DOTS + 5
    assert 31_337 in [dot.game for dot in dots if dot.tone == "good"]


def test_one_game_left_over_lunch_does_not_flatten_the_others():
    plot = timeline(times([*range(50_000, 70_000, 1000), 3_600_000]))
    assert 69 < plot.y.high < 80
    assert plot.dots[-1].tone == "warning"


def test_games_beyond_the_axis_get_a_bar_and_a_label_of_their_own():
    plot = plots.histogram(times([*range(30_000, 40_000, 500), 67_000, 99_000, 101_000]))
    *_others, usual, overflow = plot.bars
    assert (usual, overflow.games, overflow.beyond) == ((65, 70, 1, None), 2, 70)
    assert usual.high < overflow.low < overflow.high < plot.x.high
    assert [text for at, text in plot.x.labels.items() if at >= 70] == ["≥ 70"]


@pytest.mark.parametrize(
    ("low", "high", "label"), [(1, 1.2, "1.15"), (0, 2500, "1,500"), (0, 250_000, "100k")]
)
def test_labels(low, high, label):
    assert label in plots.axis(low, high, 0.01).labels.values()


@pytest.mark.parametrize(
    ("last", "tick", "label"),
    [
        ("2026-03-01T10:20", "2026-03-01T10:00", "10:00"),
        ("2026-03-02T10:20", "2026-03-02", "2026-03-02"),
        ("2026-09-01", "2026-05-01", "2026-05"),
        ("2036-03-01", "2030-01-01", "2030"),
    ],
)
def test_dates_are_labelled_by_their_span(last, tick, label):
    first, last, tick = (
        datetime.fromisoformat(text).timestamp() for text in ("2026-03-01T10:20", last, tick)
    )
    assert plots.date_axis(first, last).labels[tick] == label


@given(
    st.lists(st.integers(0, 9) | st.integers(0, 10**12), min_size=1, max_size=30),
    st.sampled_from([times, scores]),
)
def test_any_career_gets_labelled_axes_and_each_game_its_bar(values, kind):
    series = kind(values)
    histogram = plots.histogram(series)
    for plot in (timeline(series), histogram):
        for axis in (plot.x, plot.y):
            assert 1 <= len(axis.labels) == len(set(axis.labels.values())) <= 12
    assert sum(bar.games for bar in histogram.bars) == len(values)
    for low, high, games, beyond in histogram.bars:
        low, high = (beyond, float("inf")) if beyond else (low, high)
        assert games == sum(low <= value / series.unit < high for value in values)
