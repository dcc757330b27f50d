"""The window for a position without mines: its odds, and its hint."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.mines.coach import Hint, PositionGame, hint_for
from sweeper.mines.solver import Position, Solution
from sweeper.text.hints import answer, odds_legend
from sweeper.text.marker import Marker
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.mines.coach.overlays import OddsOverlay, common_chance
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.footer import Action, Status
from sweeper.ui.play.zoom import zoom_by_key
from sweeper.ui.services.services import Services


class PositionWindow(Dialog):
    stretches = True
    padding = 0

    def __init__(self, services: Services, position: Position, solution: Solution) -> None:
        super().__init__(services.theme)
        self._services, self._position, self._solution = services, position, solution
        self._hint: Hint | None = None
        self._shows_hint = False
        self._common = common_chance(solution.probabilities)
        self.bind("<KeyPress>", self._key_pressed)
        services.solver.submit(partial(hint_for, position, solution=solution), self._hint_found)

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Position"))
        game, services = PositionGame(self._position), self._services
        self.view = self.first_focus = BoardPanel(
            body, self.theme, services.skin, game, lambda: 0, services.settings.cell
        )
        self.view.pack(fill="both", expand=True)
        self.odds = OddsOverlay(self.view.board)
        self.odds.show(self._solution.probabilities, self._common)
        self.walkthrough = Walkthrough(self.view.board, self._say)
        self._show()

    def accept(self) -> None:
        self.show_hint()

    def show_hint(self) -> None:
        """Show the hint. Each further call shows the next step of its reason."""
        if self._shows_hint:
            self.walkthrough.forward()
        else:
            self._shows_hint = True
            self._show()

    def show_odds(self) -> None:
        self._shows_hint = False
        self._show()

    def _hint_found(self, found: Hint) -> None:
        self._hint = found
        if self.winfo_exists() and self._shows_hint:
            self._show()

    def _show(self) -> None:
        position, found = self._position, self._hint
        headline = plural(
            position.mines,
            "{cols}×{rows}, one mine in all",
            "{cols}×{rows}, {n} mines in all",
            cols=position.cols,
            rows=position.rows,
        )
        actions = [
            Action(_("Odds"), self.show_odds, "O", primary=not self._shows_hint),
            Action(_("Hint"), self.show_hint, "H", primary=self._shows_hint),
            Action(_("Close"), self.close),
        ]
        self.view.footer.show(Status(headline, actions=actions))
        if self._shows_hint and found:
            self.walkthrough.start(lambda: answer(found, Marker()))
        else:
            self.walkthrough.clear()

    def _say(self, text: str, actions: Sequence[Action], title: str) -> None:
        legend = odds_legend(self._common, self._solution.exact)
        meanwhile = _("Thinking…") if self._shows_hint else legend
        self.view.footer.say(text or meanwhile, actions, title)
        self.odds.set_hidden(self._shows_hint)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        shortcut = self.theme.key_of(event).shortcut
        keys = {"h": self.show_hint, "w": self.show_hint, "o": self.show_odds}
        if not zoom_by_key(self.view, shortcut) and shortcut in keys:
            keys[shortcut]()
