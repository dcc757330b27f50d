from itertools import combinations

import pytest

from support.positions import position
from sweeper.mines.coach import NONE, Number, Shape, by_two, hint_for
from sweeper.mines.coach.chains import by_chain
from sweeper.mines.coach.steps import distance


def symmetries(rows):
    for _turn in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield rows
        yield rows[::-1]


def step_of(rows):
    """The step in a diagram where S is safe, M is a mine, # stays in doubt and a dot is no cell."""
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    covered = [cell for cell, sign in signs.items() if sign in "SM#"]
    numbers = {
        cell: Number(cell, int(sign), frozenset(c for c in covered if distance(c, cell) <= 2))
        for cell, sign in signs.items()
        if sign.isdigit()
    }
    settled = frozenset(cell for cell in covered if signs[cell] != "#")
    pairs = [pair for pair in combinations(numbers.values(), 2) if pair[0].cells & pair[1].cells]
    steps = [step for pair in pairs for step in by_two(*pair, numbers)]
    steps = steps or list(by_chain(list(numbers.values()), settled, NONE, (0, 0)))
    step = max(steps, key=lambda step: len(step.cells))
    assert {signs[cell] for cell in step.safe} <= {"S"}
    assert {signs[cell] for cell in step.mines} <= {"M"}
    return step


@pytest.mark.parametrize(
    ("shape", "diagrams"),
    [
        ("1-1", "11./##S ..S/11S/##S"),
        ("1-2", "12./##M .12./S##M ..M/14M/##M"),
        ("1-2-1", ".121./SMSMS"),
        ("1-2-2-1", ".1221./SSMMSS"),
        ("hole", "SSS/#1#/.1. SSS/.1./#1# SSS/.1S/.##/.1."),
        ("triangle", "SSS/#1#/#1. SSS/#1#/#2./M.. S##M/S24./S#.M"),
        ("corners", "S##M/.13#/..1#/...S M##S/.22#/..2#/...M"),
        ("chain", "SSS#SSS/S1#.#1S/SS#2#SS"),
    ],
)
def test_a_diagram_has_its_shape_however_it_is_turned(shape, diagrams):
    for diagram in diagrams.split():
        for rows in symmetries(diagram.split("/")):
            assert step_of(rows).shape == shape, rows


def test_one_number_and_the_count():
    assert hint_for(position(1, "1H1H")).reason.last.shape == Shape.SINGLE
    assert hint_for(position(1, "H1HHH")).reason.last.shape == Shape.COUNT


def test_known_mines_make_a_pattern_reduced():
    plain = step_of(["11.", "##S"])
    numbers = tuple(n._replace(shown=2, mines=frozenset([(9, 9)])) for n in plain.numbers)
    step = plain._replace(numbers=numbers)
    assert (step.shape, step.basic_shape) == (Shape.REDUCED, Shape.ONE_ONE)
