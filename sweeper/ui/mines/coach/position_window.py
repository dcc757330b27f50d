"""Positions without mines: copying one, pasting one, and the window with its odds and its hint."""

import tkinter as tk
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
from sweeper.text.hints import answer
from sweeper.text.marker import Explanation, Marker, remark
from sweeper.ui.kit import Dialog, inform
from sweeper.ui.mines.coach.overlay import chances_of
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
        self._services, self._position = services, position
        self._hint: Hint | None = None
        self.walkthrough = Walkthrough(chances_of(solution))
        self.bind("<KeyPress>", self._key_pressed)
        finding = partial(hint_for, position, solution=solution)
        services.solver.submit(finding, self._hint_found, window=self)

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Position"))
        position, services = self._position, self._services
        game, cell = PositionGame(position), services.settings.cell
        self.view = BoardPanel(body, self.theme, services.skin, game, lambda: 0, cell)
        self.view.pack(fill="both", expand=True)
        self.first_focus = self.view
        headline = plural(
            position.mines,
            "{cols}×{rows}, one mine in all",
            "{cols}×{rows}, {n} mines in all",
            cols=position.cols,
            rows=position.rows,
        )
        actions = [
            Action(_("Odds"), self.walkthrough.clear, "O"),
            Action(_("Hint"), self.accept, "H"),
            Action(_("Close"), self.close),
        ]
        self.view.footer.show(Status(headline, actions=actions))
        self.walkthrough.attach(self.view.board, self.view.footer.say)

    def accept(self) -> None:
        """Show the hint. Each further call shows the next step of its reason."""
        if self.walkthrough.explain:
            self.walkthrough.forward()
        else:
            self.walkthrough.start(self._explain)

    def _explain(self) -> Explanation:
        return answer(self._hint, Marker()) if self._hint else remark(_("Thinking…"))

    def _hint_found(self, found: Hint) -> None:
        self._hint = found
        self.walkthrough.start(self.walkthrough.explain)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        shortcut = self.theme.key_of(event).shortcut
        keys = {"h": self.accept, "w": self.accept, "o": self.walkthrough.clear}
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
