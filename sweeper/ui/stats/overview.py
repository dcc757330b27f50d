"""The first page of the Statistics window: figures and charts."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk
from typing import NamedTuple

from sweeper.storage.history.games import History
from sweeper.storage.history.listing import recent_losses
from sweeper.storage.history.progress import Progress, progress
from sweeper.storage.history.scope import Scope
from sweeper.ui.kit.theme import Theme
from sweeper.ui.stats.captions import captions
from sweeper.ui.stats.chart import Chart
from sweeper.ui.stats.figures import FigureRow, figures
from sweeper.ui.stats.losses import RECENT, LossCard, LossVerdicts
from sweeper.ui.stats.plots import Plots, plots


class Report(NamedTuple):
    scope: Scope
    progress: Progress
    plots: Plots
    losses: list[int]


def report(history: History, scope: Scope) -> Report:
    mines = scope.category.game == "mines"
    found = progress(history, scope)
    losses = recent_losses(history, scope, RECENT) if mines else []
    return Report(scope, found, plots(found, speed_by_work=mines), losses)


class Overview(ttk.Frame):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        verdicts: LossVerdicts,
        replay: Callable[[int], object],
        practise: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self._report: Report | None = None
        self._replay = replay
        gap = theme.px(10)
        # A small or much scaled screen gets smaller charts.
        width = min(round(self.winfo_screenwidth() / theme.scale) - 50, 995)
        height = max(min(round(self.winfo_screenheight() / theme.scale) - 300, 435), 300)
        self.figures = FigureRow(theme, self, width)
        self.figures.grid(row=0, sticky="ew")
        upper, lower = ttk.Frame(self), ttk.Frame(self)
        self.columnconfigure(0, weight=1)
        for row, frame in enumerate((upper, lower), 1):
            frame.grid(row=row, sticky="nsew", pady=(gap, 0))
            frame.rowconfigure(0, weight=1)
            self.rowconfigure(row, weight=1)
        self.timeline = Chart(theme, upper, 300, height * 54 // 100, self._activate)
        self.timeline.grid(row=0, column=0, sticky="nsew")
        upper.columnconfigure(0, weight=1)
        self.losses = LossCard(theme, upper, verdicts, practise)
        self.losses.grid(row=0, column=1, sticky="ns", padx=(gap, 0))
        self.histogram, self.speed = (
            Chart(theme, lower, 300, height * 46 // 100, self._activate) for _half in range(2)
        )
        self.histogram.grid(row=0, column=0, sticky="nsew", padx=(0, gap // 2))
        self.speed.grid(row=0, column=1, sticky="nsew", padx=(gap // 2, 0))
        lower.columnconfigure((0, 1), weight=1, uniform="halves")

    def show(self, found: Report) -> None:
        self._report = found
        blocks = found.scope.category.game == "blocks"
        self.figures.show(figures(found.progress, found.scope.category))
        charts = (self.timeline, self.histogram, self.speed)
        words = captions(found.progress, blocks)
        for chart, plot, caption in zip(charts, found.plots, words, strict=True):
            chart.show(plot, caption)
        (self.losses.grid_remove if blocks else self.losses.grid)()
        self.losses.repaint()

    def allow_focus(self, allowed: bool) -> None:
        for chart in (self.timeline, self.histogram, self.speed):
            chart.allow_focus(allowed)
        self.losses.practise["takefocus"] = "" if allowed else 0

    def _activate(self, game: int) -> None:
        if self._report:
            self._replay(self._report.progress.ids[game])
