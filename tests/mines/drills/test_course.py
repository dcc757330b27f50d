from collections import Counter
from random import Random

import pytest

from sweeper.mines.coach import Shape
from sweeper.mines.drills import GOALS_MS, Course, Form, Try


def tries(shape, count, time_ms, solved=True):
    return [Try(shape, 0, time_ms, solved)] * count


def test_every_shape_is_taught_from_the_easiest():
    assert list(GOALS_MS) == list(Shape)
    assert Course().suggestion(Counter()) == Shape.SINGLE


@pytest.mark.parametrize(
    ("right", "missed", "time_ms", "passes"),
    [(8, 2, 6000, True), (8, 2, 6001, False), (7, 3, 1000, False), (9, 0, 1000, False)],
)
def test_the_next_shape_is_gained_by_a_round_that_is_quick_and_right(
    right, missed, time_ms, passes
):
    course = Course(tries(Shape.SINGLE, right, time_ms) + tries(Shape.SINGLE, missed, 500, False))
    assert course.suggestion(Counter()) == (Shape.ONE_ONE if passes else Shape.SINGLE)


def test_a_bad_round_takes_no_shape_away():
    course = Course(tries(Shape.SINGLE, 10, 2000) + tries(Shape.SINGLE, 10, 9000, False))
    assert course.passed == {Shape.SINGLE}
    assert course.latest(Shape.SINGLE) == Form(10, 0, None)


def test_shapes_may_be_passed_in_any_order():
    course = Course(tries(Shape.ONE_ONE, 10, 2000))
    assert course.suggestion(Counter()) == Shape.SINGLE
    for one in tries(Shape.SINGLE, 10, 2000):
        course.add(one)
    assert course.suggestion(Counter()) == Shape.ONE_TWO
    assert (
        Course(one for shape in Shape for one in tries(shape, 10, 900)).suggestion(Counter())
        is None
    )


def test_a_mixed_round_serves_the_weakest_most_and_only_shapes_that_were_met():
    slow_for_its_goal, often_missed = Shape.ONE_ONE, Shape.HOLE
    course = Course(
        tries(Shape.CHAIN, 10, 12_000)
        + tries(slow_for_its_goal, 10, 9000)
        + tries(often_missed, 10, 1000, False)
    )
    rng = Random(1)
    served = Counter(shape for _ in range(50) for shape in course.mixed_round(rng))
    assert [shape for shape, _ in served.most_common()] == [
        often_missed,
        slow_for_its_goal,
        Shape.CHAIN,
    ]
    assert Course().mixed_round(rng) == [Shape.SINGLE] * 10


def test_a_trend_sets_the_first_round_beside_the_latest_once_they_share_no_try():
    course = Course(tries(Shape.HOLE, 12, 9000) + tries(Shape.HOLE, 13, 4000))
    assert course.trend(Shape.HOLE) == [Form(10, 10, 9000), Form(10, 10, 4000)]
    assert Course(tries(Shape.HOLE, 19, 9000)).trend(Shape.HOLE) == [Form(10, 10, 9000)]
    assert course.trend(Shape.CHAIN) == []


def test_a_player_who_wins_the_larger_levels_is_not_sent_to_the_first_shapes():
    hasty = Counter({Shape.SINGLE: 9})
    assert Course(levels_won=["beginner"]).suggestion(hasty) == Shape.SINGLE
    assert Course(levels_won=["intermediate"]).suggestion(hasty) == Shape.ONE_ONE
    assert Course(levels_won=["expert"]).suggestion(hasty) == Shape.ONE_TWO_ONE
