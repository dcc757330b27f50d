"""The names of the shapes, and the picture that introduces each before its drills."""

from typing import NamedTuple

from sweeper.i18n import _, later
from sweeper.mines.coach import Shape
from sweeper.mines.rules import Cell, Difficulty
from sweeper.mines.solver import Position
from sweeper.text.marker import Mark, Sign

_NAMES = {
    Shape.SINGLE: later("Single number"),
    Shape.REDUCED: later("Reduced pattern"),
    Shape.HOLE: later("Hole"),
    Shape.TRIANGLE: later("Triangle"),
    Shape.CORNERS: later("Corner"),
    Shape.CHAIN: later("Chain"),
    Shape.COUNT: later("Mine count"),
}
_PHRASES = {
    Shape.HOLE: later("a hole pattern"),
    Shape.TRIANGLE: later("a triangle pattern"),
    Shape.CORNERS: later("a corner pattern"),
    Shape.CHAIN: later("a chain"),
}

# A diagram is a board in the `.mine` format, with more letters for the cells that bear a mark:
# a, b and c are a circled 1, 2 and 3, and S, M and o are covered cells.
_SIGNS = {"S": Sign.SAFE, "M": Sign.MINE, "o": Sign.SHARED} | dict.fromkeys("abc", Sign.RING)
_TO_TILES = str.maketrans("abcSMo", "123HHH")

_PICTURES = {
    Shape.SINGLE: (
        3,
        "00000 1aa00 SM100 HH111 HHHHH",
        later("A number counts the mines in the eight cells around it."),
        later("The circled 1 on the right touches only one covered cell, so that is a mine (◆)."),
        later("The circled 1 on the left touches that mine too, so its other cell is safe (✓)."),
    ),
    Shape.ONE_ONE: (
        3,
        "00000 aa111 ooSHH HHHHH",
        later("The 1 at the edge has its mine in one of two cells (•)."),
        later("The next 1 touches both, so that is its mine too, and its third cell is safe (✓)."),
        later("Look for this where a row of numbers starts at an edge or at open cells."),
    ),
    Shape.ONE_TWO: (
        4,
        "000000 11ab21 HSooMH HHHHHH",
        later(
            "The circled 1 allows at most one mine in the two cells (•) that it shares with the 2."
        ),
        later("So the 2's other mine is in its third cell (◆)."),
        later("The shared mine is all that the 1 needs, so its own third cell is safe (✓)."),
    ),
    Shape.ONE_TWO_ONE: (
        3,
        "00000 1aba1 SMSMS HHHHH",
        later("This is a 1-2 from each side, along a straight row of covered cells."),
        later("The mines (◆) are always straight in front of the circled 1s."),
        later("The cell in front of the 2 is safe, and so are those at both ends (✓)."),
    ),
    Shape.ONE_TWO_TWO_ONE: (
        5,
        "00000000 11abba11 HSSMMSSH HHHHHHHH",
        later("This is a 1-2 from each side, along a straight row of covered cells."),
        later("The mines (◆) are always straight in front of the 2s."),
        later("All the other cells that the circled 1s touch are safe (✓)."),
    ),
    Shape.REDUCED: (
        4,
        "01110 01F10 1bcb1 SMSMS HHHHH",
        later("Subtract the flags around a number to see how many mines it still needs."),
        later("Each circled number touches one flag, so this 2-3-2 is really a 1-2-1."),
        later("Any shape that you know can hide behind flags in this way."),
    ),
    Shape.HOLE: (
        3,
        "HHHHH HSSSH HoaoH 11a11 00000",
        later("The lower circled 1 has its mine in one of two cells (•)."),
        later("The 1 in the hole between them touches both, so that is its mine too."),
        later("All its other cells are safe (✓)."),
    ),
    Shape.TRIANGLE: (
        3,
        "HHHHH HSSSH HoaoH Hoa11",
        later("The lower circled 1 has its mine in one of three cells (•)."),
        later("The upper 1 touches all three, so that is its mine too."),
        later("All its other cells are safe (✓)."),
    ),
    Shape.CORNERS: (
        4,
        "SooMH 1acoH 00aoH 001SH",
        later(
            "The 3 shares two cells (•) with each circled 1, and each pair holds at most one mine."
        ),
        later("So its third mine is in the corner (◆), and each pair does hold one."),
        later("That is all that the 1s need, so their other cells are safe (✓)."),
    ),
    Shape.CHAIN: (
        3,
        "SSSHSSS Sao3oaS SSoboSS",
        later("Each 1 allows at most one mine in the two cells that it shares with the 2 (•)."),
        later(
            "The 2 needs both of those mines, so all the other cells around the 1s are safe (✓)."
        ),
        later("In a longer chain, suppose a mine and follow it from number to number."),
    ),
    Shape.COUNT: (
        1,
        "001oS 00aoS",
        later("Near the end of a game, the mine counter is one more clue."),
        later("Here one mine is left, and the circled 1 needs it in one of two cells (•)."),
        later("No mine remains for the other cells, so they are safe (✓)."),
    ),
}


def shape_name(shape: Shape) -> str:
    """The name as a title, in the player's language."""
    return _(_NAMES[shape]) if shape in _NAMES else _("{digits} pattern", digits=shape)


def shape_phrase(shape: Shape) -> str:
    """The name within a sentence, for a shape that several numbers form."""
    return _(_PHRASES[shape]) if shape in _PHRASES else _("a {digits} pattern", digits=shape)


class Picture(NamedTuple):
    position: Position
    marks: dict[Cell, Mark]
    sentences: list[str]


def picture_of(shape: Shape) -> Picture:
    mines, diagram, *sentences = _PICTURES[shape]
    rows = diagram.split()
    size = Difficulty(len(rows), len(rows[0]), mines)
    tiles = "\n".join(rows).translate(_TO_TILES)
    position = Position.parse(f"{size.cols}x{size.rows}x{mines}\n{tiles}")
    letters = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    marks = {cell: Mark(_SIGNS[letter]) for cell, letter in letters.items() if letter in _SIGNS}
    for cell, mark in marks.items():
        flags = sum(letters[near] == "F" for near in size.block(cell))
        if mark.sign == Sign.RING and flags:
            digit = int(letters[cell].translate(_TO_TILES))
            marks[cell] = Mark(Sign.RING, (digit, digit - flags))
    return Picture(position, marks, [_(sentence) for sentence in sentences])
