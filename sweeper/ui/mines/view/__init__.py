"""The Canvas view of Minesweeper, and what draws on it."""
