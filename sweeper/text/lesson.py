"""Sentences together with the marks on the board that they point at. No tkinter here."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sweeper.i18n import _
from sweeper.mines.analysis.deduction import Number
from sweeper.mines.difficulty import Cell

# Each is drawn on the board in the shape that it has in a sentence.
SAFE, MINE, SHARED, BEST, FAULT, RING = "✓◆•★!○"

# I and O would pass for digits.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_MOST_LETTERED = 6
_MOST_LISTED = 12


class Mark(NamedTuple):
    sign: str
    letter: str = ""


class Lesson(NamedTuple):
    text: str
    marks: dict[Cell, Mark]
    focus: Cell | None = None
    """The cell to scroll to."""


class Pointer:
    """Marks cells as a text comes to speak of them, and gives the words that point at them."""

    room = 4
    """How many numbers of the harder rules a text may go through, and still tell its premises."""
    most_paragraphs = 3
    paragraph_break = "\n"

    def __init__(self) -> None:
        self.marks: dict[Cell, Mark] = {}
        self._letters = iter(_LETTERS)

    def lesson(self, sentences: Sequence[str], focus: Cell | None = None) -> Lesson:
        return Lesson(joined(sentences), self.marks, focus)

    def cells(self, cells: Collection[Cell], sign: str) -> str:
        """For use in brackets. A cell keeps the first sign that it was given."""
        signs = {self.marks.setdefault(cell, Mark(sign)).sign for cell in cells}
        return listed(sorted(signs, reverse=True)) if signs else ""

    def name(self, cell: Cell, sign: str = RING) -> str:
        mark = self.marks.get(cell, Mark(sign))
        self.marks[cell] = Mark(mark.sign, mark.letter or next(self._letters, ""))
        return self.marks[cell].letter or mark.sign

    def number(self, number: Number) -> str:
        return _("the {shown} at {name}", shown=number.shown, name=self.name(number.cell))

    def numbers(self, numbers: Sequence[Number]) -> str:
        if len(numbers) == 1:
            return self.number(numbers[0])
        if len(numbers) > _MOST_LETTERED:
            self.cells([number.cell for number in numbers], RING)
            return _("the circled numbers")
        return listed(sorted(self.name(number.cell) for number in numbers))


class Coordinates(Pointer):
    """For a terminal, where there is no board to mark and no lack of room."""

    room = most_paragraphs = 1000
    paragraph_break = ""

    def cells(self, cells: Collection[Cell], sign: str) -> str:
        names = [self.name(cell) for cell in sorted(cells)[:_MOST_LISTED]]
        more = len(cells) - len(names)
        return ", ".join(names) + (f" and {more} more" if more else "")

    def name(self, cell: Cell, sign: str = RING) -> str:
        return str(list(cell))

    def numbers(self, numbers: Sequence[Number]) -> str:
        if len(numbers) == 1:
            return self.number(numbers[0])
        return "the numbers at " + listed([self.name(number.cell) for number in numbers])


def joined(sentences: Sequence[str]) -> str:
    """The capitals come last, as many a sentence begins with a phrase that is filled in."""
    text = ""
    for sentence in filter(None, sentences):
        sentence = sentence[0].upper() + sentence[1:]
        if not text or "\n" in (text[-1], sentence):
            text += sentence
        else:
            text = _("{sentence} {next}", sentence=text, next=sentence)
    return text


def listed(names: Sequence[str]) -> str:
    text = names[0]
    for name in names[1:-1]:
        text = _("{names}, {name}", names=text, name=name)
    return _("{names} and {name}", names=text, name=names[-1]) if len(names) > 1 else text
