"""The names of the verdicts. The statistics import this without loading the solver."""

from sweeper.i18n import _, later
from sweeper.mines.coach import Verdict

VERDICT_NAMES = {
    Verdict.WRONG_FLAG: later("Wrong flag"),
    Verdict.KNOWN_MINE: later("Known mine"),
    Verdict.NEEDLESS_GUESS: later("Needless guess"),
    Verdict.FORCED_GUESS: later("Forced guess"),
    Verdict.HESITATION: later("Hesitation"),
    Verdict.WON: later("Board cleared"),
    Verdict.UNFINISHED: later("Game unfinished"),
}


def verdict_name(verdict: Verdict) -> str:
    """The name in the player's language, for a game's verdict or one that a review points out."""
    return _(VERDICT_NAMES[verdict])
