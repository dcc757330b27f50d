from collections import Counter

import pytest

from support.positions import position
from sweeper.mines.coach import Shape
from sweeper.mines.drills import GOALS_MS, Course, Try, form_of, wrong_answer
from sweeper.text.marker import Marker
from sweeper.text.training import advice, refutation, score


def tries(right, wrong=0, time_ms=1000, shape=Shape.SINGLE):
    return [Try(shape, at, time_ms, at < right) for at in range(right + wrong)]


@pytest.mark.parametrize(
    ("cell", "sentence"),
    [
        ((0, 1), "Going by the circled 1, this cell (!) is a mine."),
        ((0, 4), "This cell (!) would be a guess, with a risk of 50%; another is certainly safe."),
    ],
)
def test_a_wrong_answer_is_told_from_a_guess(cell, sentence):
    brief = refutation(wrong_answer(position(2, "1H1HHH"), cell), Marker()).brief
    assert brief.text == sentence
    assert (0, 3) not in brief.marks


def test_a_score_has_a_time_only_if_something_was_right():
    assert score(form_of(tries(3, 1, 2460))) == "3 of 4 right, typically in 2.5 s"
    assert score(form_of(tries(0, 2))) == "0 of 2 right"


@pytest.mark.parametrize(
    ("played", "words"),
    [
        (tries(3), "last 10 tries"),
        (tries(7, 3), "being right comes first"),
        (tries(10, time_ms=60_000), "a little faster"),
        (tries(10), "reached the goal of this shape before"),
    ],
)
def test_the_advice_names_what_is_short_of_the_goal(played, words):
    assert words in advice(Course(played), Shape.SINGLE, [], Shape.SINGLE)


def test_the_advice_after_the_last_shape_and_after_a_mixed_round():
    course = Course(one for shape in GOALS_MS for one in tries(10, shape=shape))
    assert "every shape" in advice(course, Shape.COUNT, [Shape.COUNT], course.suggestion(Counter()))
    course.add(Try(Shape.HOLE, 11, 1000, False))
    assert advice(course, None, [], None) == "Your weakest shape now: Hole."
