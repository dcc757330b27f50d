"""The names of the causes of a loss and of the parts of a game's time, and what each means."""

from sweeper.i18n import _, later
from sweeper.mines.coach import Activity, Cause

_CAUSES = {
    Cause.SLIP: (
        later("Slip"),
        later("The button went down on a safe cell, and came up beside it."),
    ),
    Cause.OPENING_GUESS: (
        later("Opening guess"),
        later("One of the quick clicks that open the board: a choice, and no mistake."),
    ),
    Cause.WRONG_FLAG: (later("Wrong flag"), later("A chord beside a flag that was not on a mine.")),
    Cause.KNOWN_MINE: (later("Known mine"), later("The numbers proved that the cell was a mine.")),
    Cause.NEEDLESS_GUESS: (
        later("Needless guess"),
        later("A guess, though some other cell was provably safe."),
    ),
    Cause.FORCED_GUESS: (
        later("Forced guess"),
        later("A guess that could not be avoided: bad luck, and no mistake."),
    ),
    Cause.UNCOUNTED_GUESS: (
        later("Guess"),
        later("The position was too complex to tell whether some cell was safe."),
    ),
}
_ACTIVITIES = {
    Activity.MOVING: (later("Moving"), later("The pointer was on its way to the next click.")),
    Activity.CLICKING: (later("Clicking"), later("A mouse button was held down for a click.")),
    Activity.LOOKING: (later("Looking"), later("The pointer rested or wandered before a move.")),
    Activity.WASTED: (
        later("Wasted clicks"),
        later("Clicks that changed nothing, and flags that no chord used."),
    ),
    Activity.GUESSING: (later("Deciding a guess"), later("The looking that ended in a guess.")),
}


def cause_name(cause: Cause) -> str:
    return _(_CAUSES[cause][0])


def cause_meaning(cause: Cause) -> str:
    return _(_CAUSES[cause][1])


def activity_name(activity: Activity) -> str:
    return _(_ACTIVITIES[activity][0])


def activity_meaning(activity: Activity) -> str:
    return _(_ACTIVITIES[activity][1])
