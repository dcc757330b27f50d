"""A lesson is one short sentence, together with the marks on the board that it mentions."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from sweeper.i18n import _
from sweeper.mines import Cell
from sweeper.mines.coach import Number

MAX_WORDS = 25


class Sign(StrEnum):
    """Each sign is drawn on the board in the shape that it has in a sentence."""

    SAFE = "✓"
    MINE = "◆"
    KNOWN_MINE = "◇"
    SHARED = "•"
    BEST = "★"
    FAULT = "!"
    SUPPOSED_MINE = "▲"
    SUPPOSED_SAFE = "○"
    NO_EFFECT = "×"
    UNUSED_MARK = "–"
    # A sentence calls a number with this sign "circled".
    RING = "ring"


class Mark(NamedTuple):
    sign: Sign
    reduced: tuple[int, int] | None = None
    """A number that touches known mines shows its digit, and how many mines it still needs."""
    framed: bool = False
    """A frame marks a cell that the reasoning takes as given, and from which the others follow."""


class Lesson(NamedTuple):
    text: str
    marks: dict[Cell, Mark]
    focus: Cell | None = None
    """The board scrolls to this cell."""


class Explanation(NamedTuple):
    brief: Lesson
    steps: Sequence[Lesson] = ()
    """Why? goes through these. There are none if the brief sentence says it all."""
    nudges: Sequence[Lesson] = ()
    """A hint shows these before the brief sentence, each giving more away."""


def remark(text: str) -> Explanation:
    """Make an explanation that has no marks and no steps."""
    return Explanation(Lesson(text, {}))


class Marker:
    """A marker marks the cells that a sentence mentions, and gives the words that point at them."""

    def __init__(self, player: str = "") -> None:
        """`player` is the name of whoever made the moves, unless that is the reader."""
        self.player = player
        self.supposed: dict[Cell, Sign] = {}
        """These cells stay marked in every sentence, until they are taken out again."""
        self.left_out: Collection[Cell] = ()
        """So do these, which an earlier deduction has shown to be safe."""
        self._marks: dict[Cell, Mark] = {}
        self._last_named: Number | None = None

    @property
    def who(self) -> str:
        return self.player or _("you")

    def lesson(self, sentence: str) -> Lesson:
        """Finish a sentence. The next one starts without marks."""
        marks, self._marks = self._marks, {}
        # Texts are written in lower case, because many begin with a phrase that is filled in.
        text = sentence[:1].upper() + sentence[1:]
        premises = dict.fromkeys(self.left_out, Sign.SAFE) | self.supposed
        framed = {cell: Mark(sign, framed=True) for cell, sign in premises.items()}
        return Lesson(text, marks | framed, next(reversed(marks), None))

    def lessons(self, sentences: Iterator[str]) -> list[Lesson]:
        """Each sentence takes its marks with it before the iterator words the next."""
        return [self.lesson(sentence) for sentence in sentences]

    def cells(self, cells: Collection[Cell], sign: Sign) -> str:
        """Mark cells, and return what goes in brackets after "this cell" or "these cells"."""
        self._marks.update(dict.fromkeys(sorted(cells), Mark(sign)))
        return sign

    def numbers(self, numbers: Sequence[Number], *, subtract: bool = False) -> str:
        """With `subtract`, a number that touches known mines shows what it still needs."""
        for number in numbers:
            reduced = (number.shown, number.need) if subtract and number.mines else None
            self._marks[number.cell] = Mark(Sign.RING, reduced)
        several = len({number.cell for number in numbers}) > 1
        before, self._last_named = self._last_named, None if several else numbers[0]
        cell, shown = numbers[0][:2]
        if several:
            return _("the circled numbers")
        if not shown:
            return _("the circled blank cell")
        if before and before.shown == shown and before.cell != cell:
            return _("the newly circled {digit}", digit=shown)
        return _("the circled {digit}", digit=shown)

    def number_at(self, cell: Cell) -> str:
        self._marks[cell] = Mark(Sign.RING)
        return _("the circled number")


class Coordinates(Marker):
    """This marker names cells by row and column, for a terminal, and in English only."""

    def __init__(self, player: str = "") -> None:
        super().__init__(player)
        self._lists: list[tuple[Sign, list[Cell]]] = []

    def lesson(self, sentence: str) -> Lesson:
        """Lists of cells are cut short as far as is needed to keep within MAX_WORDS."""
        for most in range(8, 0, -1):
            text = self._filled(sentence, most)
            if len(text.split()) <= MAX_WORDS:
                break
        self._lists = []
        return super().lesson(text)

    def cells(self, cells: Collection[Cell], sign: Sign) -> str:
        self._lists.append((sign, sorted(cells)))
        # A player's name cannot hold this control character, and so is never taken for a list.
        return f"\0{len(self._lists) - 1}\0"

    def numbers(self, numbers: Sequence[Number], *, subtract: bool = False) -> str:
        cells = {number.cell for number in numbers}
        where = self.cells(cells, Sign.RING)
        return f"the numbers at {where}" if len(cells) > 1 else f"the {numbers[0].shown} at {where}"

    def number_at(self, cell: Cell) -> str:
        return f"the number at {list(cell)}"

    def _filled(self, sentence: str, most: int) -> str:
        def listed(placeholder: re.Match[str]) -> str:
            sign, cells = self._lists[int(placeholder[1])]
            # The known mines are the first to be left out, because they are not the point.
            if sign == Sign.KNOWN_MINE and len(cells) > most - 4:
                return ""
            names = [str(list(cell)) for cell in cells[:most]]
            return ", ".join(names) + ("…" if len(cells) > most else "")

        text = re.sub(r"\0(\d+)\0", listed, sentence)
        # Without "more", a 5 that touches four known mines would be said to need just one.
        text = re.sub(r"(mines?) \(besides \)", r"more \1", text)
        return re.sub(r" \((besides )?\)", "", text)


def risk_text(chance: float, exact: bool = True) -> str:
    """Write a chance, which is 0% or 100% only if it is certain."""
    rounded = round(100 * chance)
    text = f"{rounded}%"
    if 0 < chance < 1 and rounded in (0, 100):
        text = ">99%" if rounded else "<1%"
    return text if exact else _("roughly {risk}", risk=text)
