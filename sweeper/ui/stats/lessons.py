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

Split = Mapping[Activity, int]

ENOUGH_WINS = 10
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

    def turn_to(self, losses: Sequence[int], wins: Sequence[int]) -> None:
        rules = self._window.category
        self._too_large = isinstance(rules, Rules) and rules.difficulty.cells > _MAX_CELLS
        self.causes.turn_to(losses)
        self.splits.turn_to(() if self._too_large else wins)
        self._changed()

    def _changed(self) -> None:
        """A card waits for all its games, so that it never shows a conclusion that then changes."""
        losses = times = Shares(_("Looking at the games…"))
        if self.causes.done:
            losses = why_lost(list(self.causes.results.values()))
        if self._too_large:
            times = Shares(_("Boards of over {n:,} cells take too long to study.", n=_MAX_CELLS))
        elif self.splits.done:
            times = where_time_went(list(self.splits.results.values()))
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
    return Shares("", plural(total, "The last loss", "The last {n} losses"), parts)


def where_time_went(wins: Sequence[Split]) -> Shares:
    if not wins:
        return Shares(_("No wins to learn from."))
    means = {activity: fmean(win[activity] for win in wins) for activity in Activity}
    parts = [
        Share(activity_name(activity), activity_meaning(activity), ms, seconds(ms, 1))
        for activity, ms in means.items()
    ]
    return Shares(
        greatest_gain(wins), plural(len(wins), "The last win", "The last {n} wins"), parts
    )


def greatest_gain(wins: Sequence[Split]) -> str:
    """Name the activity that most sets the faster half of the wins apart from the slower half.

    The largest part of the time is no guide, since much of it cannot be saved. What the player's
    own faster wins save is known to be within reach.
    """
    if len(wins) < ENOUGH_WINS:
        return _("It takes {n} wins to say what would gain most.", n=ENOUGH_WINS)
    ordered, half = sorted(wins, key=lambda win: sum(win.values())), len(wins) // 2
    faster, slower = ordered[:half], ordered[-half:]
    gains = {
        activity: fmean(win[activity] for win in slower) - fmean(win[activity] for win in faster)
        for activity in Activity
    }
    first, second = sorted(gains, key=gains.__getitem__, reverse=True)[:2]
    spreads = (variance(win[first] - win[second] for win in wins) for wins in (faster, slower))
    # A lead of less than two standard errors may be chance.
    if gains[first] - gains[second] <= 2 * math.sqrt(sum(spreads) / half):
        return _("No one part clearly sets the faster wins apart.")
    return _(
        "Most to gain: {activity}. It takes {time} less in the faster half of these wins.",
        activity=activity_name(first),
        time=seconds(gains[first], 1),
    )
