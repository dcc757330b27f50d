"""All the metrics of one game."""

import tkinter as tk
from tkinter import ttk
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.mines.metrics import Metrics
from sweeper.text.metrics import METRICS, difficulty_name
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.mines import status
from sweeper.ui.mines.session import Result

if TYPE_CHECKING:
    from sweeper.ui.main_window import App


class Details(Dialog):
    def __init__(
        self,
        app: "App",
        parent: tk.Misc,
        game: Minesweeper,
        metrics: Metrics,
        result: Result | None,
    ) -> None:
        super().__init__(app, parent)
        self._game, self._metrics, self._result = game, metrics, result

    def build(self, body: ttk.Frame) -> None:
        game, metrics, px = self._game, self._metrics, self.app.theme.px
        self.title(_("Details"))
        ttk.Label(body, text=difficulty_name(game.difficulty), style="Heading.TLabel").pack(
            anchor="w"
        )
        compared = status.comparison(game, self._result) if self._result else ""
        notes = (compared, status.practice_note(game))
        if note := "\n".join(filter(None, notes)):
            ttk.Label(body, text=note, style="Muted.TLabel").pack(anchor="w", pady=(px(2), 0))
        card = ttk.Frame(body, style="Card.TFrame", padding=(px(14), px(10)))
        card.pack(fill="x", pady=px(12))
        shown = [
            text for key, text in METRICS.items() if key != "estimated_ms" or game.state != "won"
        ]
        for row, text in enumerate(shown):
            value = text.write(metrics)
            if text is METRICS["clicks"]:
                value += f" ({metrics.left}+{metrics.right}+{metrics.double})"
            ttk.Label(card, text=_(text.name), style="Panel.TLabel").grid(
                row=row, sticky="w", pady=px(3)
            )
            figure = ttk.Label(card, text=value, style="Panel.Bold.TLabel")
            figure.grid(row=row, column=1, sticky="e", padx=px(16))
            meaning = ttk.Label(card, text=_(text.meaning), style="Panel.Small.TLabel")
            meaning.grid(row=row, column=2, sticky="w")
        buttons = self.buttons(body, (_("Close"), self.close))
        buttons.pack(fill="x")
        self.first_focus = buttons.winfo_children()[-1]


def open_details(
    app: "App", parent: tk.Misc, game: Minesweeper, metrics: Metrics, result: Result | None = None
) -> None:
    Details(app, parent, game, metrics, result).present()
