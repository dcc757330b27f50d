"""A tile is what a cell shows. An open cell shows its number, 0 to 8."""

COVERED = 9
FLAG = 10
QUESTION = 11
MINE = 12
EXPLODED = 13
WRONG_FLAG = 14
EDGE = 15
"""Guard cells surround a board, and let a loop read any neighbour without a bounds check."""

NAMES = (*"012345678", "covered", "flag", "question", "mine", "exploded", "wrong-flag")
"""A skin's pictures have the same names as the tiles."""

LETTERS = "012345678HF?*XW"
"""The text dump of a board has these letters for the tiles."""
