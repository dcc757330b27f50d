"""The windows of Minesweeper."""
