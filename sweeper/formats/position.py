"""Reads a `.mine` file, which holds what a player can see of a game and none of its mines."""

from pathlib import Path

from sweeper.files import as_file_error, decode, read_bytes
from sweeper.mines.solver.odds import Solution, solve
from sweeper.mines.solver.position import Position

# This holds the largest board, even in UTF-32 with a space after each cell.
_MAX_BYTES = 16 << 20


def solve_file(path: Path) -> tuple[Position, Solution]:
    """Only solving shows whether a position is possible. A refusal names the file."""
    with as_file_error(path):
        return solve_text(decode(read_bytes(path, _MAX_BYTES)))


def solve_text(text: str) -> tuple[Position, Solution]:
    position = Position.parse(text)
    return position, solve(position)
