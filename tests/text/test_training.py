from collections import Counter

import pytest

from support import positions
from support.positions import position
from support.teach import can_be
from sweeper.mines.coach import Shape, hint_for
from sweeper.mines.drills import GOALS_MS, Course, Try, form_of
from sweeper.mines.solver import solve
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.text.marker import MAX_WORDS, Mark, Sign
from sweeper.text.training import advice, beside_mistake, picture_of, refutation, score
from sweeper.ui.mines.how_to_play import LESSONS


@pytest.mark.parametrize("shape", Shape)
def test_the_circled_numbers_of_a_picture_prove_its_marks(shape):
    position, marks, sentences = picture_of(shape)
    assert solve(position).exact
    tiles = {divmod(index, position.cols): tile for index, tile in enumerate(position.tiles)}
    flags = {cell: True for cell, tile in tiles.items() if tile == FLAG}
    numbers = [cell for cell, tile in tiles.items() if tile < COVERED]
    assert can_be(position, numbers, flags, count=True)
    circled = [cell for cell, mark in marks.items() if mark.sign == Sign.RING]
    claims = {
        cell: mark.sign for cell, mark in marks.items() if mark.sign in (Sign.SAFE, Sign.MINE)
    }
    assert Sign.SAFE in claims.values()
    for cell, sign in claims.items():
        opposite = {**flags, cell: sign == Sign.SAFE}
        assert not can_be(position, circled, opposite, count=shape == Shape.COUNT)
    assert all(len(sentence.split()) <= MAX_WORDS for sentence in sentences)


def test_a_reduced_number_shows_its_subtraction():
    _position, marks, _sentences = picture_of(Shape.REDUCED)
    assert marks[2, 2] == Mark(Sign.RING, (3, 2))


@pytest.mark.parametrize("picture", [picture for picture, _heading, _text in LESSONS])
def test_a_picture_of_how_to_play_could_be_seen_in_a_game(picture):
    """Every mine in these pictures is shown or flagged, so the solver must agree with each."""
    rows = picture.split()
    mines = [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile in "X*F"]
    covered = picture.translate(str.maketrans("X*F", "HHH")).split()
    board = positions.position(len(mines), *covered)
    assert all(solve(board).probabilities[row][col] for row, col in mines)
    numbers = [divmod(index, 3) for index, tile in enumerate(board.tiles) if tile < COVERED]
    assert can_be(board, numbers, dict.fromkeys(mines, True), count=True)
    for row, col in numbers:
        beside = (rows[r][c] for r, c in board.difficulty.block((row, col)))
        assert rows[row][col] != "0" or "H" not in beside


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
    brief = refutation(position(2, "1H1HHH"), cell)().brief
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


def test_a_right_answer_far_from_the_mistake_points_the_mistake_out():
    reason = hint_for(position(2, "1F1HHH")).reason
    far, near = (beside_mistake(reason, cell).brief for cell in ((0, 5), (0, 1)))
    assert far.text == f"{near.text} In the game you chose this cell (!)."
    assert far.marks == near.marks | {(0, 5): Mark(Sign.FAULT)}
