import pytest

from support import positions
from support.teach import can_be
from sweeper.mines.coach import Shape
from sweeper.mines.solver import solve
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.text.marker import MAX_WORDS, Mark, Sign
from sweeper.text.training import picture_of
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
    assert picture_of(Shape.REDUCED).marks[2, 2] == Mark(Sign.RING, (3, 2))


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
