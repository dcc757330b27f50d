"""Why the recent games were lost, and where the time of the recent wins went.

Neither is stored. The solver works both out from the Records while the page is on the screen.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, variance

from sweeper.i18n import _, plural
from sweeper.mines.coach import Activity, Cause, cause_of_loss, time_spent
from sweeper.mines.rules import Rules
from sweeper.text.metrics import seconds
from sweeper.text.verdicts import activity_meaning, activity_name, cause_meaning, cause_name
from sweeper.ui.services.study import Study
from sweeper.ui.stats.cards import Share, Shares
from sweeper.ui.stats.window import HistoryWindow

Split = Mapping[Activity, float]

_ENOUGH_WINS = 10
# The split solves every position of a game, and a hint would have to wait for that.
_MAX_CELLS = 2500
# Mistakes of logic are red, and bad luck is grey.
_TONES = {
    Cause.SLIP: "warning",
    Cause.OPENING_GUESS: "muted",
    Cause.FORCED_GUESS: "muted",
    Cause.UNCOUNTED_GUESS: "muted",
}


class Lessons:
    def __init__(self, window: HistoryWindow, show: Callable[[Shares, Shares], object]) -> None:
        self._window, self._show = window, show
        self.causes = Study(window, window.services, cause_of_loss, self._changed)
        self.splits = Study(window, window.services, time_spent, self._changed)

    def turn_to(self, losses: Sequence[int], wins: Mapping[int, int]) -> None:
        """`losses` are ids, and `wins` has the 3BV for each id."""
        self._wins = wins
        rules = self._window.category
        self._too_large = isinstance(rules, Rules) and rules.difficulty.cells > _MAX_CELLS
        self.causes.turn_to(losses)
        self.splits.turn_to(() if self._too_large else list(wins))
        self._changed()

    def _changed(self) -> None:
        """A card waits for all its games, so that it never shows a conclusion that then changes."""
        losses = times = Shares(_("Looking at the games…"))
        if self.causes.done:
            losses = why_lost(list(self.causes.results.values()))
        if self._too_large:
            times = Shares(_("Boards of over {n:,} cells take too long to study.", n=_MAX_CELLS))
        elif self.splits.done:
            splits = self.splits.results.items()
            times = where_time_went([(split, self._wins[game]) for game, split in splits])
        self._show(losses, times)


def why_lost(causes: Sequence[Cause]) -> Shares:
    if not causes:
        return Shares(_("No losses to learn from."))
    counts, total = Counter(causes), len(causes)
    parts = [
        Share(cause_name(cause), cause_meaning(cause), n, str(n), _TONES.get(cause, "bad"))
        for cause in Cause
        if (n := counts[cause]) or cause != Cause.UNCOUNTED_GUESS
    ]
    return Shares(plural(total, "The last loss", "The last {n} losses"), parts=parts)


def where_time_went(wins: Sequence[tuple[Split, int]]) -> Shares:
    """Each win comes with its 3BV."""
    if not wins:
        return Shares(_("No wins to learn from."))
    means = {activity: fmean(split[activity] for split, _bbbv in wins) for activity in Activity}
    parts = [
        Share(activity_name(activity), activity_meaning(activity), ms, seconds(ms, 1))
        for activity, ms in means.items()
    ]
    # Each win is scaled to the mean board, or an easy board would pass for good play.
    usual = fmean(bbbv for _split, bbbv in wins)
    scaled = [{each: ms * usual / bbbv for each, ms in split.items()} for split, bbbv in wins]
    source = plural(len(wins), "The last win", "The last {n} wins")
    return Shares(_greatest_gain(scaled), source, parts)


def _greatest_gain(wins: Sequence[Split]) -> str:
    """Name the one or two activities that set the faster half of the wins apart from the slower.

    The largest part of the time is no guide, since much of it cannot be saved. What the player's
    own faster wins save is known to be within reach.
    """
    if len(wins) < _ENOUGH_WINS:
        return _("It takes {n} wins to say what would gain most.", n=_ENOUGH_WINS)
    ordered, half = sorted(wins, key=lambda win: sum(win.values())), len(wins) // 2
    faster, slower = ordered[:half], ordered[-half:]
    gains = {
        activity: fmean(win[activity] for win in slower) - fmean(win[activity] for win in faster)
        for activity in Activity
    }

    def leads(ahead: Activity, behind: Activity) -> bool:
        """A lead of two standard errors or less may be chance."""
        spreads = (variance(win[ahead] - win[behind] for win in wins) for wins in (faster, slower))
        return gains[ahead] - gains[behind] > 2 * math.sqrt(sum(spreads) / half)

    first, second, third = sorted(gains, key=gains.__getitem__, reverse=True)[:3]
    if leads(first, second):
        names, ms = activity_name(first), gains[first]
    elif leads(second, third):
        names = _("{one} and {other}", one=activity_name(first), other=activity_name(second))
        ms = gains[first] + gains[second]
    else:
        return _("No one part clearly sets the faster wins apart.")
    return _(
        "Most to gain: {parts}. The faster wins save {time} there.",
        parts=names,
        time=seconds(ms, 1),
    )
