from itertools import combinations, islice
from random import Random

import pytest

from support.positions import covered_cells
from support.teach import can_be, check_reason
from sweeper.mines import Difficulty
from sweeper.mines.coach import Shape, hint_for
from sweeper.mines.drills import make_drill, mixed_shapes
from sweeper.mines.tiles import COVERED, FLAG

block = Difficulty(8, 8, 0).block


def tile(position, cell):
    return position.tiles[8 * cell[0] + cell[1]]


def front_numbers(position):
    around = {near for cell in covered_cells(position) for near in block(cell)}
    return sorted(cell for cell in around if tile(position, cell) < COVERED)


def check_by_brute_force(drill):
    position = drill.position
    numbers, covered = front_numbers(position), covered_cells(position)
    flags = {cell: True for cell in covered if tile(position, cell) == FLAG}
    assert drill.safe == [
        c for c in covered if not can_be(position, numbers, {c: True}, count=True)
    ]
    assert 0 < len(drill.safe) <= (len(covered) - len(flags)) / 2
    assert not any(can_be(position, numbers, {flag: False}) for flag in flags)
    check_reason(position, drill.reason)

    # With the flags taken for granted, fewer numbers than the shape has prove no cell safe.
    fewer = {Shape.SINGLE: 0, Shape.CORNERS: 2, Shape.CHAIN: 2, Shape.COUNT: len(numbers)}
    for some in combinations(numbers, fewer.get(drill.reason.last.shape, 1)):
        for cell in {near for number in some for near in block(number)}.intersection(drill.safe):
            assert can_be(position, some, {**flags, cell: True})


@pytest.mark.parametrize("shape", Shape)
def test_a_drill_turns_on_its_shape_and_knows_every_safe_cell(shape):
    rng = Random(1)
    for _ in range(3):
        drill = make_drill(shape, rng)
        check_by_brute_force(drill)
        assert drill.reason.last.shape == shape == hint_for(drill.position).reason.last.shape


@pytest.mark.parametrize("shape", [Shape.ONE_ONE, Shape.ONE_TWO, Shape.ONE_TWO_ONE])
def test_a_shape_that_is_named_by_digits_shows_those_digits(shape):
    drill = make_drill(shape, Random(2))
    digits = [tile(drill.position, number.cell) for number in drill.reason.last.numbers]
    assert sorted(digits) == sorted(map(int, shape.split("-")))


def test_drills_do_not_repeat_and_face_every_way():
    rng = Random(3)
    drills = [make_drill(Shape.ONE_ONE, rng) for _ in range(60)]
    assert len({drill.position for drill in drills}) == 60
    pairs = [[number.cell for number in drill.reason.last.numbers] for drill in drills]
    assert {(b[0] - a[0], b[1] - a[1]) for a, b in pairs} >= {(0, 1), (1, 0), (0, -1), (-1, 0)}


def test_a_mix_has_every_shape_before_any_comes_again():
    shapes = list(islice(mixed_shapes(Random(1)), 22))
    assert set(shapes[:11]) == set(shapes[11:]) == set(Shape)
    assert shapes[:11] != shapes[11:]
