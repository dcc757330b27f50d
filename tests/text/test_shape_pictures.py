import pytest

from support.teach import can_be
from sweeper.mines.coach import Shape
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.text.marker import MAX_WORDS, Mark, Sign
from sweeper.text.shape_pictures import picture_of


@pytest.mark.parametrize("shape", Shape)
def test_the_circled_numbers_of_a_picture_prove_its_marks(shape):
    position, marks, sentences = picture_of(shape)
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
