"""Finding the board at the first click of a no-guess game, before the clock starts."""

import time
import tkinter as tk
from collections.abc import Callable

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.mines import Cell, Layout, Minesweeper
from sweeper.mines.board import ImpossibleBoardError, NoBoardError
from sweeper.ui.kit import Message, Theme, Timer, Worker
from sweeper.ui.mines.session import MinesSession

LIMIT_SECONDS = 5
# Most boards are found within a frame, and then need no thread.
_AT_ONCE_SECONDS = 0.015
_AT_ONCE_CELLS = 2500


class Search:
    def __init__(
        self, owner: tk.Misc, theme: Theme, session: MinesSession, changed: Callable[[], object]
    ) -> None:
        self._theme = theme
        self._session = session
        self._changed = changed
        self._worker = Worker(owner)
        self._tick = Timer(owner, self._show_progress)
        self._began: float | None = None
        """A search stops once this is no longer the time at which it began."""

    @property
    def progress(self) -> float | None:
        """A running search has used this share of its time."""
        if self._began is None:
            return None
        return min((time.perf_counter() - self._began) / LIMIT_SECONDS, 1)

    def open_cell(self, cell: Cell, at: int) -> None:
        game = self._session.game
        if self._began is not None or game.paused or game.over:
            return
        if not (game.difficulty.no_guess and game.needs_layout(cell)):
            game.open(cell, at)
        elif layout := _found_at_once(game, cell):
            self._play(game, cell, layout)
        else:
            self._start(game, cell, game.seed)

    def cancel(self) -> None:
        if self._began is not None:
            self._began = None
            self._tick.cancel()
            self._changed()

    def _start(self, game: Minesweeper, cell: Cell, seed: int) -> None:
        self._began = began = time.perf_counter()

        def keep_going() -> bool:
            return self._began == began and time.perf_counter() - began < LIMIT_SECONDS

        def found(layout: Layout) -> None:
            if self._began == began:
                self.cancel()
                self._play(game, cell, layout)

        def failed(error: SweeperError) -> None:
            if self._began == began:
                self.cancel()
                self._ask_what_next(game, cell, seed, error)

        self._worker.submit(lambda: game.find_layout(cell, keep_going, seed), found, failed)
        self._show_progress()

    def _show_progress(self) -> None:
        self._tick.start(100)
        self._changed()

    def _play(self, game: Minesweeper, cell: Cell, layout: Layout) -> None:
        # A flag may have gone onto the cell during the search.
        if game.needs_layout(cell) and not game.paused:
            game.lay_out(layout)
            game.open(cell)

    def _ask_what_next(self, game: Minesweeper, cell: Cell, seed: int, error: SweeperError) -> None:
        session = self._session

        def again() -> None:
            if session.game is game:
                self._start(game, cell, seed + 1)

        def ordinary() -> None:
            session.new_game(game.difficulty._replace(no_guess=False))

        advice = _("Fewer mines make one easier to find. An ordinary board may need a guess.")
        if game.rules.hard:
            advice = _("Hard logic is easiest to find with a mine in about one cell in six.")
        choices = [(_("Play an Ordinary Board"), ordinary)]
        if not isinstance(error, ImpossibleBoardError):
            choices.append((_("Search Again"), again))
        Message(self._theme, None, explain(error), advice, *choices).present(modal=True)


def _found_at_once(game: Minesweeper, cell: Cell) -> Layout | None:
    if game.difficulty.cells > _AT_ONCE_CELLS:
        return None
    deadline = time.perf_counter() + _AT_ONCE_SECONDS
    try:
        return game.find_layout(cell, lambda: time.perf_counter() < deadline)
    except NoBoardError:
        return None
