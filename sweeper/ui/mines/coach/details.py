"""All the metrics of one game."""

import tkinter as tk
from tkinter import ttk

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.mines.metrics import Metrics
from sweeper.text.metrics import METRICS, difficulty_name
from sweeper.text.result import practice_note
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.theme import Theme


class Details(Dialog):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        game: Minesweeper,
        metrics: Metrics,
        compared: str = "",
    ) -> None:
        super().__init__(theme, parent)
        self._game, self._metrics, self._compared = game, metrics, compared

    def build(self, body: ttk.Frame) -> None:
        game, metrics, px = self._game, self._metrics, self.theme.px
        self.title(_("Details"))
        level = difficulty_name(game.difficulty)
        ttk.Label(body, text=level, style="Heading.TLabel").pack(fill="x")
        notes = (self._compared, practice_note(game.help))
        if note := "\n".join(filter(None, notes)):
            ttk.Label(body, text=note, style="Muted.TLabel").pack(anchor="w", pady=(px(2), 0))
        card = ttk.Frame(body, style="Card.TFrame", padding=(px(14), px(10)))
        card.pack(fill="x", pady=px(12))
        shown = [
            text
            for key, text in METRICS.items()
            if key != "estimated_ms" or game.state != State.WON
        ]
        for row, text in enumerate(shown):
            value = text.write(metrics)
            if text is METRICS["clicks"]:
                value += f" ({metrics.left}+{metrics.right}+{metrics.double})"
            name = ttk.Label(card, text=_(text.name), style="Panel.TLabel")
            name.grid(row=row, sticky="w", pady=px(3))
            figure = ttk.Label(card, text=value, style="Panel.Bold.TLabel")
            figure.grid(row=row, column=1, sticky="e", padx=px(16))
            meaning = ttk.Label(card, text=_(text.meaning), style="Panel.Small.TLabel")
            meaning.grid(row=row, column=2, sticky="w")
        buttons = self.buttons(body, (_("Close"), self.close))
        buttons.pack(fill="x")
        self.first_focus = buttons.winfo_children()[-1]
