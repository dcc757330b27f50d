"""The Rival page of the Statistics window: every player's figures, and where a gap lies."""

import math
from tkinter import ttk

from sweeper.i18n import _
from sweeper.storage.history import EVERYONE, History, Scope, Stored, Who
from sweeper.storage.history.rankings import best_games
from sweeper.storage.history.statistics import Means, recent_means
from sweeper.text.metrics import number, percent, seconds
from sweeper.ui.kit.table import Column, Table
from sweeper.ui.stats.cards import Share, ShareCard, Shares
from sweeper.ui.stats.window import HistoryWindow, who_name

_WINS = 50
_FEW_WINS = 5


def gap_parts(mine: Means, theirs: Means) -> list[float]:
    """Return the milliseconds that each factor adds to my time. They sum to the gap.

    The 3BV, the clicks for each 3BV and the time for each click multiply to the time. Each gets
    its share of the logarithm of the times' ratio, so no order favours a factor.
    """
    boards = math.log(mine.bbbv / theirs.bbbv)
    clicks = math.log(mine.clicks / theirs.clicks)
    time = math.log(mine.time_ms / theirs.time_ms)
    weight = (mine.time_ms - theirs.time_ms) / time if abs(time) > 1e-9 else mine.time_ms
    return [weight * boards, weight * (clicks - boards), weight * (time - clicks)]


class RivalPage:
    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._rival: Who | None = None

    def build(self, page: ttk.Frame) -> None:
        theme, gap = self._window.theme, self._window.theme.px(10)
        self._page = page
        self.gap = ShareCard(theme, page, _("Where the gap lies"))
        self.gap["height"] = 6 * theme.line_height() + 3 * gap
        self.gap.frame.pack(fill="x", pady=(0, gap))
        self.table = Table[Means](theme, page, self._watch_best)
        self.table.frame.pack(fill="both", expand=True)
        self.table.bind("<<TreeviewSelect>>", lambda _event: self._compare())

    def load(self) -> None:
        window = self._window
        me = window.person if window.player == EVERYONE else window.player
        scope = window.scope._replace(player=me)

        def query(history: History) -> tuple[Means | None, list[Means]]:
            names = [each.name for each in history.imported_players() if each.owner != me]
            others: list[Who] = [*history.players(), *names]
            scopes = (Scope(scope.category, who) for who in others if who != me)
            rivals = [means for each in scopes if (means := recent_means(history, each, _WINS))]
            return recent_means(history, scope, _WINS), sorted(rivals, key=lambda m: m.time_ms)

        window.ask(query, lambda answer: self._show(*answer))

    def _show(self, mine: Means | None, rivals: list[Means]) -> None:
        sheet, period = self._window.sheet, self._window.scope.period
        if self._window.category.game != "mines":
            sheet.say(_("No rival here"), _("Players are compared in Minesweeper only."))
        elif not rivals:
            text = _(
                "Nobody else has won at this level. Add a player, or import someone's replays."
            )
            sheet.say(_("No rival here"), text)
        elif not mine:
            text = _("Win a game at this level, or look at all time.")
            sheet.say(_("No wins to compare"), text if period else _("Win a game at this level."))
        else:
            self._mine, rows = mine, {str(n): means for n, means in enumerate([mine, *rivals])}
            self.table.fill(_columns(), rows, lambda means: "strong" if means is mine else "")
            self.table.choose(next((n for n in rows if rows[n].who == self._rival), "1"))
            self._compare()
            sheet.show(self._page)

    def _watch_best(self, means: Means) -> None:
        def watch(best: list[Stored]) -> None:
            for game in best:
                self._window.watch(game.id)

        scope = Scope(self._window.category, means.who)
        self._window.ask(lambda history: best_games(history, scope, places=1), watch, "best")

    def _compare(self) -> None:
        theirs = self.table.chosen
        if theirs and theirs is not self._mine:
            self._rival = theirs.who
            self.gap.show(_gap_shares(self._mine, theirs))
        else:
            self.gap.show(_("Choose another player."))


def _columns() -> list[Column[Means]]:
    return [
        Column("player", _("Player"), lambda m: who_name(m.who), anchor="w"),
        Column("wins", _("Latest wins"), lambda m: str(m.wins)),
        Column("time", _("Mean time"), lambda m: seconds(m.time_ms, 2)),
        Column("bbbv", "3BV", lambda m: number(m.bbbv, 1)),
        Column("speed", "3BV/s", lambda m: number(1000 * m.bbbv / m.time_ms)),
        Column("clicks", _("Clicks/s"), lambda m: number(1000 * m.clicks / m.time_ms)),
        Column("efficiency", _("Efficiency"), lambda m: percent(m.bbbv / m.clicks)),
    ]


def _gap_shares(mine: Means, theirs: Means) -> Shares:
    names = {"accent": who_name(mine.who), "warning": who_name(theirs.who)}

    def share(name: str, meaning: str, ms: float) -> Share:
        tone = "warning" if ms > 0 else "accent"
        value = _("{name} by {time}", name=names[tone], time=seconds(abs(ms), 2))
        return Share(name, meaning, abs(ms), value if round(ms, -1) else seconds(0, 2), tone)

    boards, clicks, speed = gap_parts(mine, theirs)
    parts = [
        share(_("Easier boards"), _("The boards had less 3BV."), boards),
        share(_("Fewer clicks"), _("Each 3BV took fewer clicks."), clicks),
        share(_("Faster clicks"), _("Each click took less time."), speed),
    ]
    gap = mine.time_ms - theirs.time_ms
    sentence = _("Both are equally fast on average.")
    if round(gap, -1):
        name, time = names["warning" if gap > 0 else "accent"], seconds(abs(gap), 2)
        sentence = _("{name} is {time} faster on average.", name=name, time=time)
    if min(mine.wins, theirs.wins) < _FEW_WINS:
        sentence += " " + _("With so few wins, much of the gap may be chance.")
    return Shares(parts, sentence, names)
