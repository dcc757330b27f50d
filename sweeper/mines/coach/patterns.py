"""The deductions that players see at a glance: by one number, and by two that overlap."""

from collections.abc import Iterator, Mapping

from sweeper.mines.coach.deduction import NONE, Number, Step, distance, given_by
from sweeper.mines.rules import Cell


def by_one(number: Number) -> Step | None:
    """The step is given only the cells that it needs: known mines, or else known safe cells."""
    cell, shown, cells = number.cell, number.shown, number.cells
    mines, safe = number.mines, number.safe
    if number.need == 0:
        return Step("one", (Number(cell, shown, cells | safe, mines),), cells | safe, NONE, mines)
    if number.need == len(cells):
        plain = Number(cell, shown, cells | mines, NONE, safe)
        return Step("one", (plain,), NONE, plain.cells, safe)
    return None


def by_two(one: Number, other: Number, numbers: Mapping[Cell, Number]) -> Iterator[Step]:
    """If a number needs as many more mines than another as it has cells to itself, those are
    mines, and the cells that the other has to itself are safe. It comes first in the step."""
    if not (0 < one.need < len(one.cells) and 0 < other.need < len(other.cells)):
        return
    for first, second in ((one, other), (other, one)):
        mines = first.cells - second.cells
        if first.need - second.need != len(mines):
            continue
        safe = second.cells - first.cells
        if not (mines or safe):
            continue
        beside = distance(first.cell, second.cell) == 1
        pattern = f"1-{first.need}" if beside and second.need == 1 and first.need <= 2 else ""
        if pattern == "1-2" and (row := _row_pattern(second, first, numbers)):
            yield row
        yield Step("two", (first, second), safe, mines, given_by(first, second), pattern, split=1)


def _row_pattern(one: Number, two: Number, numbers: Mapping[Cell, Number]) -> Step | None:
    """The 1-2-1 or 1-2-2-1 that begins with this 1-2: a second 1-2 faces it, and each fills the
    other's 1."""
    down, across = two.cell[0] - one.cell[0], two.cell[1] - one.cell[1]
    row = [one, two]
    while row[-1].need == 2 and len(row) < 4:
        following = numbers.get((row[-1].cell[0] + down, row[-1].cell[1] + across))
        if following is None:
            return None
        row.append(following)
    near, far = two.cells - one.cells, row[-2].cells - row[-1].cells
    if row[-1].need != 1 or len(far) != 1 or not (near <= row[-1].cells and far <= one.cells):
        return None
    row.sort()
    safe = (row[0].cells | row[-1].cells) - near - far
    pattern = "-".join(str(number.need) for number in row)
    return Step("two", tuple(row), safe, near | far, given_by(*row), pattern)
