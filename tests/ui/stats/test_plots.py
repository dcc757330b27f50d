import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweeper.storage.history.progress import Progress, Results
from sweeper.ui.stats import plots


def career(values, measure="time"):
    count = len(values)
    rates = [40_000 / value if value else None for value in values]
    columns = (range(count), [0] * count, values, [40] * count, rates, sorted(values))
    return Progress(Results("w" * count), measure, *columns, None)


def test_the_staircase_steps_at_each_personal_best():
    plot = plots.timeline(career([9000, 7000, 8000, 7000, 4000, 6000]))
    assert plot.stairs == [(1, 9), (2, 9), (2, 7), (5, 7), (5, 4), (6, 4)]
    assert [dot.game for dot in plot.dots if dot.best] == [0, 1, 4]
    assert [median for _game, median in plot.curve] == [9, 8, 8, 7.5, 7, 7]


def test_a_score_is_best_when_highest():
    plot = plots.timeline(career([500, 300, 900], "score"))
    assert plot.stairs == [(1, 500), (3, 500), (3, 900), (3, 900)]


def test_a_long_career_is_thinned_but_keeps_its_bests():
    values = [60_000 + game % 97 for game in range(50_000)]
    values[31_337] = 20_000
    for plot in plots.plots(career(values), True)[::2]:
        assert len(plot.dots) < plots.MAX_DOTS + 5
        assert 31_337 in [dot.game for dot in plot.dots if dot.best]


def test_one_game_left_over_lunch_does_not_flatten_the_others():
    found = plots.plots(career([*range(50_000, 70_000, 1000), 3_600_000]), True)
    assert 69 < found.timeline.y.high < 80
    assert found.histogram.bars[-1].open_ended


@pytest.mark.parametrize(
    ("step", "value", "label"), [(0.05, 1.15, "1.15"), (500, 1500, "1,500"), (50_000, 1e5, "100k")]
)
def test_labels(step, value, label):
    assert plots.Axis(0, 1, step).label(value) == label


@given(
    st.lists(st.integers(0, 9) | st.integers(0, 10**12), min_size=1, max_size=30),
    st.sampled_from(["time", "score"]),
)
def test_any_career_gets_labelled_axes_and_each_game_its_bar(values, measure):
    found = plots.plots(career(values, measure), True)
    for plot in filter(None, found):
        for axis in (plot.x, plot.y):
            labels = [axis.label(tick) for tick in axis.ticks]
            assert 1 <= len(labels) == len(set(labels)) <= 12
    unit = 1000 if measure == "time" else 1
    assert sum(bar.games for bar in found.histogram.bars) == len(values)
    for low, high, games, open_ended in found.histogram.bars:
        assert games == sum(low <= v / unit and (open_ended or v / unit < high) for v in values)
