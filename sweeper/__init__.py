"""Minesweeper and Blocks."""

__version__ = "1.0.0"
