"""The row of headline figures."""

import tkinter as tk
from collections.abc import Sequence
from typing import NamedTuple

from sweeper.game import Category
from sweeper.i18n import _
from sweeper.skins.palette import mix
from sweeper.storage.history.progress import Progress
from sweeper.text.metrics import DASH, number
from sweeper.text.names import value_text
from sweeper.ui.kit.theme import Theme
from sweeper.ui.stats.card import Card


class Figure(NamedTuple):
    name: str
    value: str
    notes: Sequence[tuple[str, str]]
    """Lesser figures under it, each with its name."""


def figures(progress: Progress, category: Category) -> list[Figure]:
    results, blocks = progress.results, category.game == "blocks"

    def value(amount: float | None, digits: int = 2) -> str:
        return value_text(progress.measure, amount, digits)

    # A game of Classic goes on until it is lost.
    winnable = category.ranked_by != "rows"
    counts = [(_("Won"), f"{results.won:,}")] if winnable else []
    counts.append((_("Practice"), f"{results.practice:,}"))
    streaks = [
        (_("Current streak"), f"{results.streak:,}"),
        (_("Longest streak"), f"{results.longest_streak:,}"),
    ]
    rate = DASH if results.win_rate is None else f"{results.win_rate:.1%}"
    bests = [(_("Best pieces/s") if blocks else _("Best 3BV/s"), number(progress.best_rate))]
    if not blocks:
        bests.append((_("Without flags"), value(progress.best_without_flags, 3)))
    timed = progress.measure == "time"
    ranked = (_("Ranked wins") if timed else _("Ranked games"), f"{len(progress.values):,}")
    last = (_("Latest"), value(progress.values[-1] if progress.values else None, 3))
    means = [(_("Last {n}", n=n), value(progress.mean_of_last(n))) for n in (12, 100)]
    return [
        Figure(_("Games"), f"{results.played:,}", counts),
        *([Figure(_("Win rate"), rate, streaks)] if winnable else []),
        Figure(_("Best"), value(progress.best, 3), bests),
        Figure(_("Median"), value(progress.median), [last, ranked]),
        Figure(_("Mean of the last {n}", n=5), value(progress.mean_of_last(5)), means),
    ]


class FigureRow(Card):
    def __init__(self, theme: Theme, parent: tk.Misc, width: int) -> None:
        super().__init__(theme, parent, width, 0)
        theme = self.theme
        lines = 3 * theme.line_height(theme.small) + theme.line_height(theme.large)
        self["height"] = lines + theme.px(30)
        self._figures: Sequence[Figure] = ()

    def show(self, figures: Sequence[Figure]) -> None:
        self._figures = figures
        self.repaint()

    def paint(self, width: int, height: int) -> None:
        theme, margin = self.theme, self.margin
        palette, px, line = theme.palette, theme.px, theme.line_height(theme.small)
        for index, figure in enumerate(self._figures):
            left, right = (width * edge // len(self._figures) for edge in (index, index + 1))
            if index:
                rule = mix(palette.panel, palette.text, 0.1)
                self.create_line(left, margin, left, height - margin, fill=rule, width=px(1))
            left, right, y = left + margin, right - margin, px(11)
            self.write((left, y), figure.name)
            fits = theme.measure(figure.value, theme.large) <= right - left
            font = theme.large if fits else theme.heading
            self.write((left, y + line + px(1)), figure.value, font=font, ink=palette.text)
            y += line + theme.line_height(theme.large) + px(5)
            for name, value in figure.notes:
                self.write((left, y), name)
                self.write((right, y), value, "ne", ink=palette.text)
                y += line + px(2)
