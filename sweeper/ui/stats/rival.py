"""The Rival page of the Statistics window: two players side by side, and where their gap lies."""

import math
from statistics import fmean
from tkinter import ttk
from typing import NamedTuple

from sweeper.i18n import _
from sweeper.mines import Metrics, Rules
from sweeper.storage.history import EVERYONE, History, Scope, Who
from sweeper.storage.history.statistics import recent_wins
from sweeper.storage.players import Player
from sweeper.text.metrics import number, percent, seconds
from sweeper.text.names import player_name
from sweeper.ui.kit import Chooser
from sweeper.ui.stats import plots
from sweeper.ui.stats.cards import Figure, FigureRow, Share, ShareCard, Shares
from sweeper.ui.stats.chart import Chart, Graph
from sweeper.ui.stats.window import HistoryWindow, who_name

_WINS = 50
_FEW_WINS = 5


class Means(NamedTuple):
    time_ms: float
    bbbv: float
    clicks: float

    @property
    def factors(self) -> tuple[float, float, float]:
        """The 3BV, the clicks for each 3BV and the time for each click multiply to the time."""
        return self.bbbv, self.clicks / self.bbbv, self.time_ms / self.clicks


def gap_parts(mine: Means, theirs: Means) -> list[float]:
    """Return the milliseconds that each factor adds to my time. They sum to the gap.

    Each gets its share of the logarithm of the times' ratio, so no order favours a factor.
    """
    gap, ratio = mine.time_ms - theirs.time_ms, math.log(mine.time_ms / theirs.time_ms)
    weight = gap / ratio if abs(ratio) > 1e-9 else mine.time_ms
    return [weight * math.log(a / b) for a, b in zip(mine.factors, theirs.factors, strict=True)]


class Side(NamedTuple):
    who: Who
    wins: dict[int, Metrics]
    """The keys are the ids of the games."""
    tone: str
    """The side keeps this colour in the bars and in the chart."""

    @property
    def name(self) -> str:
        return player_name(self.who, 20) if isinstance(self.who, Player | str) else ""

    @property
    def means(self) -> Means:
        wins = self.wins.values()
        return Means(*(fmean(getattr(win, figure) for win in wins) for figure in Means._fields))


class RivalPage:
    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._rival: Who | None = None

    def build(self, page: ttk.Frame) -> None:
        theme, gap = self._window.theme, self._window.theme.px(10)
        self._page = page
        self._name = ttk.Label(page, style="Heading.TLabel")
        self._name.grid(sticky="w")
        self.rival_box: Chooser[Who] = Chooser(page, self._choose, width=21)
        self.rival_box.grid(sticky="ew")
        self._rows = [FigureRow(theme, page, notes=0) for _side in range(2)]
        for index, row in enumerate(self._rows):
            row.frame.grid(row=index, column=1, sticky="ew", padx=(gap, 0), pady=(0, gap))
        self.gap = ShareCard(theme, page, _("Where the gap lies"))
        self.gap["height"] = 6 * theme.line_height() + 3 * gap
        self.gap.frame.grid(columnspan=2, sticky="ew")
        self.chart = Chart(theme, page, _("Time against 3BV"))
        if not self._window.sheet.is_low:
            self.chart.frame.grid(columnspan=2, sticky="nsew", pady=(gap, 0))
        page.rowconfigure(3, weight=1)
        page.columnconfigure(1, weight=1)

    def load(self) -> None:
        window, wanted = self._window, self._rival
        me = window.person if window.player == EVERYONE else window.player
        scope = window.scope._replace(player=me)

        def query(history: History) -> tuple[list[Who], Side, Side | None]:
            names = [each.name for each in history.imported_players() if each.owner != me]
            others: list[Player | str] = [*history.players(), *names]
            times: dict[Who, float] = {
                who: fmean(win.time_ms for win in wins.values())
                for who in others
                if who != me
                and (wins := recent_wins(history, Scope(scope.category, who), _FEW_WINS))
            }
            rivals = sorted(times, key=times.__getitem__)
            mine = Side(me, recent_wins(history, scope, _WINS), "accent")
            if not rivals:
                return rivals, mine, None
            rival = wanted if wanted in rivals else rivals[0]
            wins = recent_wins(history, Scope(scope.category, rival), _WINS)
            return rivals, mine, Side(rival, wins, "warning")

        window.ask(query, lambda answer: self._show(*answer))

    def _choose(self, rival: Who) -> None:
        self._rival = rival
        self.load()

    def _show(self, rivals: list[Who], mine: Side, theirs: Side | None) -> None:
        sheet = self._window.sheet
        if not isinstance(self._window.category, Rules):
            sheet.say(_("No rival here"), _("Players are compared in Minesweeper only."))
        elif theirs is None:
            text = _(
                "Nobody else has won at this level. Add a player, or import someone's replays."
            )
            sheet.say(_("No rival here"), text)
        elif not mine.wins:
            sheet.say(_("No wins to compare"), _("Win a game at this level, or look at all time."))
        else:
            self._name["text"] = mine.name
            self.rival_box.show(rivals, who_name, theirs.who)
            for row, side in zip(self._rows, (mine, theirs), strict=True):
                row.show(_figures(side))
            self.gap.show(_gap_shares(mine, theirs))
            self.chart.show(self._graph(mine, theirs))
            sheet.show(self._page)

    def _graph(self, *sides: Side) -> Graph:
        window, legend = self._window, {side.tone: side.name for side in sides}
        dots = sorted(
            plots.Dot(win.bbbv, win.time_ms / 1000, game_id, side.tone)
            for side in sides
            for game_id, win in side.wins.items()
        )
        times = [dot.y for dot in dots]
        axes = plots.axis(dots[0].x, dots[-1].x, 1, 12), plots.axis(min(times), max(times), 0.1)

        def describe(index: int) -> tuple[str, str]:
            dot = dots[index]
            return seconds(1000 * dot.y), f"{legend[dot.tone]} · 3BV {dot.x}"

        def replay(index: int) -> None:
            window.watch(dots[index].game)

        return Graph(plots.Plot(*axes, dots), "3BV", _("Seconds"), legend, describe, replay)


def _figures(side: Side) -> list[Figure]:
    means = side.means
    return [
        Figure(_("Latest wins"), str(len(side.wins))),
        Figure(_("Mean time"), seconds(means.time_ms, 2)),
        Figure("3BV", number(means.bbbv, 1)),
        Figure("3BV/s", number(1000 * means.bbbv / means.time_ms)),
        Figure(_("Clicks/s"), number(1000 * means.clicks / means.time_ms)),
        Figure(_("Efficiency"), percent(means.bbbv / means.clicks)),
    ]


def _gap_shares(mine: Side, theirs: Side) -> Shares:
    def share(name: str, meaning: str, ms: float) -> Share:
        side = theirs if ms > 0 else mine
        value = _("{name} by {time}", name=side.name, time=seconds(abs(ms), 2))
        return Share(name, meaning, abs(ms), value if round(ms, -1) else seconds(0, 2), side.tone)

    boards, clicks, speed = gap_parts(mine.means, theirs.means)
    parts = [
        share(_("Easier boards"), _("The boards had less 3BV."), boards),
        share(_("Fewer clicks"), _("Each 3BV took fewer clicks."), clicks),
        share(_("Faster clicks"), _("Each click took less time."), speed),
    ]
    gap = mine.means.time_ms - theirs.means.time_ms
    sentence = _("Both are equally fast on average.")
    if round(gap, -1):
        name, time = (theirs if gap > 0 else mine).name, seconds(abs(gap), 2)
        sentence = _("{name} is {time} faster on average.", name=name, time=time)
    if min(len(mine.wins), len(theirs.wins)) < _FEW_WINS:
        sentence += " " + _("With so few wins, much of the gap may be chance.")
    return Shares(parts, sentence)
