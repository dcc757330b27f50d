"""What a cell can show. An open cell shows its number, 0 to 8."""

COVERED = 9
FLAG = 10
QUESTION = 11
MINE = 12
EXPLODED = 13
WRONG_FLAG = 14
EDGE = 15
"""The guard cells around a board, which spare every loop its bounds checks."""

NAMES = (*"012345678", "covered", "flag", "question", "mine", "exploded", "wrong-flag")
"""By tile. A skin's pictures go by these names too."""

LETTERS = "012345678HF?*XW"
"""By tile, for the text dump of a board."""
