"""Sweeper offers Minesweeper and Blocks as observer engines, their Records, and the solver.

These names, as docs/api.md describes them, are the whole public interface.
"""

import importlib
from typing import TYPE_CHECKING

from sweeper.errors import FormatError, RuleError, SweeperError
from sweeper.mines import Difficulty, Minesweeper, SweepListener
from sweeper.record import Move, Record

__version__ = "1.2.0"
__all__ = [
    "Blocks",
    "Difficulty",
    "FormatError",
    "Minesweeper",
    "Move",
    "Position",
    "Record",
    "RuleError",
    "ShapeListener",
    "SweepListener",
    "SweeperError",
    "solve",
]

# Every launch runs this file, and the first board should wait for neither Blocks nor the solver.
if TYPE_CHECKING:
    from sweeper.blocks import Blocks, ShapeListener
    from sweeper.mines.solver import Position, solve
else:

    def __getattr__(name: str) -> object:
        if name in ("Blocks", "ShapeListener"):
            return getattr(importlib.import_module("sweeper.blocks"), name)
        if name in ("Position", "solve"):
            return getattr(importlib.import_module("sweeper.mines.solver"), name)
        raise AttributeError(f"module 'sweeper' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
