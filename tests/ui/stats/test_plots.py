from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweeper.storage.history.statistics import Progress
from sweeper.ui.stats import plots


def times(values, measure="time", dates=None):
    ids = range(1, len(values) + 1)
    return Progress(None, measure, ids, dates or [0] * len(values), values, *[None] * 4)


def scores(values):
    return times(values, "score")


def timeline(found, along="games"):
    return plots.timeline(found, plots.View(along=along), None)


def test_the_staircase_steps_at_each_personal_best():
    plot = timeline(times([9000, 7000, 8000, 7000, 4000, 6000]))
    assert plot.stairs == [(1, 9), (2, 9), (2, 7), (5, 7), (5, 4), (6, 4)]
    assert [dot.game for dot in plot.marks if dot.tone == "good"] == [1, 2, 5]
    assert [median for _game, median in plot.curve] == [9, 8, 8, 7.5, 7, 7]


def test_a_score_is_best_when_highest():
    assert timeline(scores([500, 300, 900])).stairs == [(1, 500), (3, 500), (3, 900), (3, 900)]


def test_a_long_career_is_thinned_but_keeps_its_bests():
    values = [60_000 + game % 97 for game in range(50_000)]
    values[31_337] = 20_000
    dots = timeline(times(values)).marks
    assert len(dots) < plots.MAX_DOTS + 5
    assert 31_338 in [dot.game for dot in dots if dot.tone == "good"]


def test_one_game_left_over_lunch_does_not_flatten_the_others():
    plot = timeline(times([*range(50_000, 70_000, 1000), 3_600_000]))
    assert 69 < plot.y.high < 80
    assert (plot.marks[-1].tone, plot.legend["warning"]) == ("warning", "Off the scale")


def test_games_beyond_the_axis_get_a_bar_and_a_label_of_their_own():
    plot = plots.histogram(times([*range(30_000, 40_000, 500), 67_000, 99_000, 101_000]))
    *_others, usual, overflow = plot.marks
    assert (usual.text, overflow.text) == ("1 win\n65–70 s", "2 wins\n≥ 70 s")
    assert usual.x + usual.width < overflow.x < plot.x.high - overflow.width
    assert [text for at, text in plot.x.labels.items() if at >= 70] == ["≥ 70"]


@pytest.mark.parametrize(
    ("low", "high", "label"), [(1, 1.2, "1.15"), (0, 2500, "1,500"), (0, 250_000, "100k")]
)
def test_labels(low, high, label):
    assert label in plots.axis("", low, high, 2).labels.values()


@pytest.mark.parametrize(
    ("last", "letters"),
    [("2026-03-01T10:20", 16), ("2026-03-02T10:20", 16), ("2026-03-09", 10), ("2036-03-01", 10)],
)
def test_dates_are_labelled_with_the_time_only_within_a_week(last, letters):
    dates = [
        1000 * int(datetime.fromisoformat(at).timestamp()) for at in ("2026-03-01T10:20", last)
    ]
    labels = timeline(times([2, 1], dates=dates), "date").x.labels
    assert len(set(labels.values())) == 6
    for ms, text in labels.items():
        assert text == str(datetime.fromtimestamp(ms / 1000))[:letters]


@given(
    st.lists(st.integers(0, 9) | st.integers(0, 10**12), min_size=1, max_size=30),
    st.sampled_from([times, scores]),
)
def test_any_career_gets_labelled_axes_and_each_game_its_bar(values, kind):
    found, size = kind(values), 1000 if kind is times else 1
    histogram = plots.histogram(found)
    for plot in (timeline(found), histogram):
        for axis in (plot.x, plot.y):
            assert 1 <= len(axis.labels) == len(set(axis.labels.values())) <= 12
    assert sum(bar.y for bar in histogram.marks) == len(values)
    for bar in histogram.marks:
        low, high = (round(size * (bar.x + side * bar.width / 2)) for side in (-1, 1))
        if bar.tone == "warning":
            low, high = size * float(bar.text.split()[3].replace(",", "")) - 0.5, float("inf")
        assert bar.y == sum(low <= value < high for value in values)
