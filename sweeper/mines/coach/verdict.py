"""The verdicts on moves and games. The statistics import this without loading the solver."""

from enum import StrEnum


class Verdict(StrEnum):
    """Each is equal to the string that `review --json` prints."""

    WRONG_FLAG = "wrong-flag"
    KNOWN_MINE = "known-mine"
    NEEDLESS_GUESS = "needless-guess"
    FORCED_GUESS = "forced-guess"
    # These are only for a move.
    HESITATION = "hesitation"
    FIRST_CLICK = "first-click"
    SAFE = "safe"
    MARK = "mark"
    # These are only for a game.
    WON = "won"
    UNFINISHED = "unfinished"


LOSSES = (Verdict.WRONG_FLAG, Verdict.KNOWN_MINE, Verdict.NEEDLESS_GUESS, Verdict.FORCED_GUESS)
"""The verdicts that a lost game can have."""

MARKED = (*LOSSES, Verdict.HESITATION)
"""The verdicts on a move that a review points out."""
