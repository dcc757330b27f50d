"""Positions without mines: copying one, pasting one, and the window with its odds and its hint."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial
from tkinter import ttk

from sweeper.formats.position import solve_text
from sweeper.game import Game, State
from sweeper.i18n import _, explain, plural
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import has_code
from sweeper.mines.coach import Hint, PositionGame, before_loss, hint_for, position_of
from sweeper.mines.solver import Position, Solution
from sweeper.mines.tiles import COVERED
from sweeper.record import Record
from sweeper.storage.copies import Copies
from sweeper.text.hints import answer, odds_legend
from sweeper.text.marker import Marker
from sweeper.ui.kit import Dialog, inform
from sweeper.ui.mines.coach.overlays import OddsOverlay, common_chance
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.challenges import play_pasted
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


def copy_position(services: Services, game: Minesweeper) -> None:
    """Copy the position, which for a lost game is the one before the last click."""
    Copies(services.home).note(game, saved=False)
    if game.state == State.LOST:
        game = before_loss(game.record)
    root = services.theme.root
    root.clipboard_clear()
    root.clipboard_append(position_of(game).text())
    services.notices.announce(_("The position was copied as text, without its mines."))


def paste(services: Services) -> None:
    """The clipboard may hold a challenge or a position."""

    def show(found: tuple[Position, Solution]) -> None:
        services.navigator.show_position(*found)

    def refuse(cause: str) -> None:
        inform(services.theme, None, _("The clipboard holds no challenge or position"), cause)

    try:
        text = services.theme.root.clipboard_get()
    except tk.TclError:
        refuse(_("Copy the text of a friend's message or of a .mine file first."))
        return
    if has_code(text):
        play_pasted(services, text)
    else:
        solve = partial(solve_text, text)
        services.solver.submit(solve, show, lambda error: refuse(explain(error)))


def boards_behind(position: Position, services: Services) -> list[Record]:
    """Find the unfinished games that a position gives away. It counts as a copy of each of them."""
    copies = Copies(services.home)
    games = [game for game in (*services.saver.games(), *copies.games()) if _shows(position, game)]
    for game in games:
        copies.note(game, saved=False)
    return [game.record for game in games]


def _shows(position: Position, game: Game) -> bool:
    """Whether a position is that of a game, as it is now or as it was some moves ago."""
    if not isinstance(game, Minesweeper) or position.difficulty.size != game.difficulty.size:
        return False
    pairs = zip(position.tiles, game.visible(), strict=True)
    agrees = [tile == own for tile, own in pairs if tile < COVERED]
    return bool(agrees) and all(agrees)
