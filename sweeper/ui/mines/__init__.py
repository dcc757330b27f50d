"""The windows of Minesweeper."""

from sweeper.ui.mines.screen import MinesScreen
from sweeper.ui.mines.session import Start

__all__ = ["MinesScreen", "Start"]
