"""The families that players sort deductions into. This does not load the solver."""

from enum import StrEnum

from sweeper.mines.coach.deduction import Number, Step, distance

# `distance` is squared, so it is at most this for cells that touch at a side or a corner.
_TOUCHING = 2


class Shape(StrEnum):
    """From the easiest. Each is equal to the string that `solve --json` prints."""

    SINGLE = "single"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCED = "reduced"
    HOLE = "hole"
    TRIANGLE = "triangle"
    CORNERS = "corners"
    CHAIN = "chain"
    COUNT = "count"


_NAMED_BY_DIGITS = (Shape.ONE_ONE, Shape.ONE_TWO, Shape.ONE_TWO_ONE, Shape.ONE_TWO_TWO_ONE)


def shape_of(step: Step) -> Shape:
    """A shape that is named by its digits is `reduced` if known mines make it show other digits."""
    shape = basic_shape(step)
    if shape in _NAMED_BY_DIGITS and any(number.mines for number in step.numbers):
        return Shape.REDUCED
    return shape


def basic_shape(step: Step) -> Shape:
    """The shape after the known mines have been subtracted, which is never `reduced`."""
    if step.rule == "one":
        return Shape.SINGLE
    if step.rule == "two":
        return _pair_shape(*step.numbers) if step.split else Shape(step.pattern)
    if step.rule == "chain":
        return Shape.CORNERS if _turn_a_corner(step.numbers) else Shape.CHAIN
    return Shape.COUNT


def _pair_shape(first: Number, second: Number) -> Shape:
    shared = first.cells & second.cells
    if len(shared) > 2:
        return Shape.TRIANGLE
    if max(distance(*shared), distance(first.cell, second.cell)) > _TOUCHING:
        return Shape.HOLE
    return Shape.ONE_ONE if first.need == second.need else Shape.ONE_TWO


def _turn_a_corner(numbers: tuple[Number, ...]) -> bool:
    """Whether these are three numbers in an L, which is to say within one 2×2 block."""
    cells = {number.cell for number in numbers}
    return len(cells) == 3 and all(distance(a, b) <= _TOUCHING for a in cells for b in cells)
