"""Hold what a player can see of a game, and read and write it as text."""

import re
from dataclasses import dataclass
from typing import Self

from sweeper.errors import FormatError, RuleError, SweeperError, excerpt
from sweeper.mines.rules import Cell, Difficulty, check
from sweeper.mines.tiles import COVERED, FLAG, LETTERS, QUESTION

_TILES = bytes([*range(9), COVERED, FLAG, QUESTION])
_LETTERS = LETTERS[: len(_TILES)].encode()
_HEADER = re.compile(r"(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})")
_NOT_A_TILE = re.compile(r"[^0-8HFhf?]")


@dataclass(frozen=True, slots=True)
class Position:
    """A position is what a player can see. It says nothing of where the mines lie.

    `tiles` runs row after row: 0 to 8 for an open cell, 9 for a covered one, 10 for a flag and
    11 for a question mark.
    """

    rows: int
    cols: int
    mines: int
    tiles: bytes

    def __post_init__(self) -> None:
        check(self.difficulty)
        # A copy of a bytearray, so that a game that goes on cannot change the position.
        object.__setattr__(self, "tiles", bytes(self.tiles))
        if len(self.tiles) != self.rows * self.cols:
            raise RuleError(
                "a {cols}×{rows} position cannot have {n} tiles",
                cols=self.cols,
                rows=self.rows,
                n=len(self.tiles),
            )
        if unknown := self.tiles.translate(None, _TILES):
            raise RuleError("a position's tiles are 0 to 11, not {n}", n=unknown[0])

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.rows, self.cols, self.mines)

    def tile(self, cell: Cell) -> int:
        return self.tiles[cell[0] * self.cols + cell[1]]

    @property
    def middle(self) -> Cell:
        return self.rows // 2, self.cols // 2

    def flags_around(self, cell: Cell) -> list[Cell]:
        return [near for near in self.difficulty.block(cell) if self.tile(near) == FLAG]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the `.mine` format: a line COLSxROWSxMINES, then a line of 0-8, H, F or ? a row."""
        # Ctrl+Z is how old DOS tools end a file.
        numbered = enumerate(text.lstrip("\ufeff").rstrip("\x1a").splitlines(), 1)
        lines = ((number, line.strip()) for number, line in numbered if line.strip())
        number, header = next(lines, (1, ""))
        if not header:
            raise FormatError("the position is empty")
        found: list[bytes] = []
        try:
            rows, cols, mines, _no_guess = _read_header(header)
            for entry in lines:
                number, line = entry
                if len(found) == rows:
                    raise FormatError(
                        "there are more rows than the {rows} that the first line gives", rows=rows
                    )
                found.append(_read_row(line, cols))
            if len(found) < rows:
                raise FormatError(
                    "the position ends after {n} of its {rows} rows", n=len(found), rows=rows
                )
        except SweeperError as error:
            raise FormatError(error.template, **error.values).at(line=number) from None
        return cls(rows, cols, mines, b"".join(found))

    def text(self) -> str:
        """Write the position in the `.mine` format."""
        letters = self.tiles.translate(bytes.maketrans(_TILES, _LETTERS)).decode()
        rows = (letters[start : start + self.cols] for start in range(0, len(letters), self.cols))
        return "\n".join([f"{self.cols}x{self.rows}x{self.mines}", *rows, ""])


def _read_header(line: str) -> Difficulty:
    header = _HEADER.fullmatch(line)
    if header is None:
        raise FormatError(
            "a position starts with COLSxROWSxMINES, such as 30x16x99, not '{text}'",
            text=excerpt(line),
        )
    cols, rows, mines = map(int, header.groups())
    return check(Difficulty(rows, cols, mines))


def _read_row(line: str, cols: int) -> bytes:
    letters = "".join(line.split())
    if unknown := _NOT_A_TILE.search(letters):
        raise FormatError("a cell is 0 to 8, H, F or ?, not '{text}'", text=excerpt(unknown[0]))
    if len(letters) != cols:
        raise FormatError(
            "the row's length is {n}, but the first line gives {cols}", n=len(letters), cols=cols
        )
    return letters.upper().encode().translate(bytes.maketrans(_LETTERS, _TILES))
