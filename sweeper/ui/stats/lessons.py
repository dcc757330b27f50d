"""Why the recent games were lost, and where the time of the recent wins went.

Neither is stored. The solver works both out from the Records while the page is on the screen.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, variance
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.mines import Metrics
from sweeper.mines.coach import Activity, Cause, cause_of_loss, time_spent
from sweeper.text.metrics import seconds
from sweeper.text.verdicts import activity_meaning, activity_name, cause_meaning, cause_name
from sweeper.ui.kit import Timer
from sweeper.ui.services.services import Services
from sweeper.ui.services.study import Study
from sweeper.ui.stats.cards import Share, ShareCard, Shares

Split = Mapping[Activity, float]

_ENOUGH_WINS = 10
# The solver waits this long, since it would slow the first painting of the charts.
_START_MS = 100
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
    """The caller places the two cards."""

    def __init__(self, services: Services, page: ttk.Frame) -> None:
        self.losses = ShareCard(services.theme, page, _("Why you lost"))
        self.losses.add_link(_("Drills…"), services.navigator.show_drills)
        self.times = ShareCard(services.theme, page, _("Where the time went"))
        self._causes = Study(page, services, cause_of_loss, self._show)
        self._splits = Study(page, services, time_spent, self._show)
        self._later = Timer(page, self._study)

    def turn_to(self, losses: Sequence[int], wins: Mapping[int, Metrics]) -> None:
        """The games are given by their ids."""
        self._next = losses, wins
        self._later.start(_START_MS)

    def _study(self) -> None:
        losses, self._wins = self._next
        self._too_large = any(win.difficulty.cells > _MAX_CELLS for win in self._wins.values())
        self._causes.turn_to(losses)
        self._splits.turn_to(() if self._too_large else list(self._wins))
        self._show()

    def _show(self) -> None:
        """A card waits for all its games, so that it never shows a conclusion that then changes."""
        causes, splits, waiting = self._causes, self._splits, _("Looking at the games…")
        self.losses.show(why_lost(list(causes.results.values())) if causes.done else waiting)
        wins = [(split, self._wins[game].bbbv) for game, split in splits.results.items()]
        self.times.show(where_time_went(wins) if splits.done else waiting)
        if self._too_large:
            self.times.show(_("Boards of over {n:,} cells take too long to study.", n=_MAX_CELLS))


def why_lost(causes: Sequence[Cause]) -> Shares | str:
    if not causes:
        return _("No losses to learn from.")
    counts, total = Counter(causes), len(causes)
    parts = [
        Share(cause_name(cause), cause_meaning(cause), n, str(n), _TONES.get(cause, "bad"))
        for cause in Cause
        if (n := counts[cause]) or cause != Cause.UNCOUNTED_GUESS
    ]
    return Shares(parts, plural(total, "The last loss", "The last {n} losses"))


def where_time_went(wins: Sequence[tuple[Split, int]]) -> Shares | str:
    """Each win comes with its 3BV."""
    if not wins:
        return _("No wins to learn from.")
    means = {activity: fmean(split[activity] for split, _bbbv in wins) for activity in Activity}
    parts = [
        Share(activity_name(activity), activity_meaning(activity), ms, seconds(ms, 1))
        for activity, ms in means.items()
    ]
    # Each win is scaled to the mean board, or an easy board would pass for good play.
    usual = fmean(bbbv for _split, bbbv in wins)
    scaled = [{each: ms * usual / bbbv for each, ms in split.items()} for split, bbbv in wins]
    source = plural(len(wins), "The last win", "The last {n} wins")
    return Shares(parts, _greatest_gain(scaled), source)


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
    time = seconds(ms, 1)
    return _("Most to gain: {parts}. The faster wins save {time} there.", parts=names, time=time)
