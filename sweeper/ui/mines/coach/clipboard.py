"""Copy passes a position as `.mine` text. Paste takes that, or a challenge."""

import tkinter as tk
from functools import partial

from sweeper.formats.position import solve_text
from sweeper.game import State
from sweeper.i18n import _, explain
from sweeper.mines.challenge import has_code
from sweeper.mines.coach import before_loss, position_of
from sweeper.mines.game import Minesweeper
from sweeper.mines.solver import Position, Solution
from sweeper.storage.copies import Copies
from sweeper.ui.kit.dialog import inform
from sweeper.ui.play.challenges import play_pasted
from sweeper.ui.services.services import Services


def copy_position(services: Services, game: Minesweeper) -> None:
    """Copy the position, which for a lost game is the one before the last click."""
    Copies(services.home).note(game, saved=False)
    if game.state == State.LOST:
        game = before_loss(game.record)
    root = services.theme.root
    root.clipboard_clear()
    root.clipboard_append(position_of(game).text())
    services.notices.announce(_("The position was copied as text, without its mines."))


def paste_position(services: Services) -> None:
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
        services.solver.submit(
            partial(solve_text, text), show, lambda error: refuse(explain(error))
        )
