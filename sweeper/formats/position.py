"""Reads a `.mine` file, which holds what a player can see of a game and none of its mines."""

from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.files import decode, read_bytes
from sweeper.mines.solver.odds import Solution, solve
from sweeper.mines.solver.position import Position

# This holds the largest board, even in UTF-32 with a space after each cell.
_MAX_BYTES = 16 << 20


def solve_file(path: Path) -> tuple[Position, Solution]:
    """Only solving shows whether a position is possible. A refusal names the file."""
    try:
        return solve_text(decode(read_bytes(path, _MAX_BYTES)))
    except SweeperError as error:
        raise error.at(file=path) from None


def solve_text(text: str) -> tuple[Position, Solution]:
    position = Position.parse(text)
    return position, solve(position)
