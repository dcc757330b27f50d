"""What a cell can show. An open cell shows its number, 0 to 8."""

COVERED = 9
FLAG = 10
QUESTION = 11
MINE = 12
EXPLODED = 13
WRONG_FLAG = 14
EDGE = 15
"""The guard cells around a board, which let a loop read any neighbour without a bounds check."""

NAMES = (*"012345678", "covered", "flag", "question", "mine", "exploded", "wrong-flag")
"""The name of each tile. A skin's pictures have the same names."""

LETTERS = "012345678HF?*XW"
"""The letter of each tile in the text dump of a board."""
