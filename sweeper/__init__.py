"""Minesweeper and Blocks as observer engines, their Records, and the solver.

These names, as docs/api.md describes them, are the whole public interface. Each loads when it is
first used, so that the window does not wait for the solver, nor one game for the other.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sweeper.blocks.game import Blocks as Blocks
    from sweeper.blocks.game import ShapeListener as ShapeListener
    from sweeper.errors import FormatError as FormatError
    from sweeper.errors import RuleError as RuleError
    from sweeper.errors import SweeperError as SweeperError
    from sweeper.mines.game import Minesweeper as Minesweeper
    from sweeper.mines.game import SweepListener as SweepListener
    from sweeper.mines.rules import Difficulty as Difficulty
    from sweeper.mines.solver.odds import solve as solve
    from sweeper.mines.solver.position import Position as Position
    from sweeper.record import Move as Move
    from sweeper.record import Record as Record

__version__ = "1.1.0"

_MODULES = {
    "Blocks": "blocks.game",
    "Difficulty": "mines.rules",
    "FormatError": "errors",
    "Minesweeper": "mines.game",
    "Move": "record",
    "Position": "mines.solver.position",
    "Record": "record",
    "RuleError": "errors",
    "ShapeListener": "blocks.game",
    "SweepListener": "mines.game",
    "SweeperError": "errors",
    "solve": "mines.solver.odds",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'sweeper' has no attribute {name!r}")
        return getattr(importlib.import_module(f"sweeper.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*_MODULES, "__version__"]
