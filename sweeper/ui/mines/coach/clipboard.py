"""Copy Position and Paste Position, which pass the `.mine` format through the clipboard."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from sweeper.formats.position import solve_text
from sweeper.game import State
from sweeper.i18n import _, explain
from sweeper.mines.coach import before_loss, position_of
from sweeper.mines.game import Minesweeper
from sweeper.mines.moves import Kind
from sweeper.mines.solver import Position, Solution
from sweeper.mines.tiles import COVERED, FLAG, QUESTION
from sweeper.ui.kit.dialog import inform
from sweeper.ui.mines.session import Session
from sweeper.ui.services.services import Services

_WITHOUT_MARKS = bytes.maketrans(bytes([FLAG, QUESTION]), bytes([COVERED, COVERED]))


def copy_position(services: Services, game: Minesweeper) -> None:
    """Of a lost game, it is the position before the last click."""
    if game.state == State.LOST:
        game = before_loss(game.record)
    root = services.theme.root
    root.clipboard_clear()
    root.clipboard_append(position_of(game).text())
    services.notices.announce(_("The position was copied as text, without its mines."))


def paste_position(
    services: Services, session: Session, warn_first: Callable[[Callable[[], object], str], object]
) -> None:
    """Pasting the game in play shows its odds, and so makes it practice, after `warn_first`."""

    def show(found: tuple[Position, Solution]) -> None:
        if _gives_away(found[0], session.game):
            warn_first(partial(show_as_help, found), _("Show Odds"))
        else:
            services.navigator.show_position(*found)

    def show_as_help(found: tuple[Position, Solution]) -> None:
        session.game.resume()
        session.game.act(Kind.ODDS, session.now())
        services.navigator.show_position(*found)

    def refuse(cause: str) -> None:
        services.navigator.pause()
        inform(services.theme, None, _("The clipboard holds no position"), cause)

    try:
        text = services.theme.root.clipboard_get()
    except tk.TclError:
        refuse(_("Copy the text of a .mine file first, or use Copy Position."))
    else:
        services.solver.submit(
            partial(solve_text, text), show, lambda error: refuse(explain(error))
        )


def _gives_away(position: Position, game: Minesweeper) -> bool:
    """Whether a position shows the game in play, as it is now or as it was some moves ago."""
    if game.state != State.PLAYING or (position.rows, position.cols) != game.difficulty.size:
        return False
    seen, pasted = (tiles.translate(_WITHOUT_MARKS) for tiles in (game.visible(), position.tiles))
    agrees = [tile == own for tile, own in zip(pasted, seen, strict=True) if tile != COVERED]
    return bool(agrees) and all(agrees)
