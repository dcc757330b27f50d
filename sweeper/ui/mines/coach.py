"""Hints, odds and the verdict on a loss, on the board of the game in play."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.mines.game import Minesweeper
from sweeper.ui.mines.board import BoardView

if TYPE_CHECKING:
    from sweeper.ui.app import App


class Coach:
    def __init__(self, app: "App", board: BoardView, say: Callable[[str], object], now: Callable[[], int]) -> None:
        self.shows_odds = False

    def follow(self, game: Minesweeper) -> None:
        """Called with each game that the screen takes up."""

    def hint(self) -> None: ...

    def toggle_odds(self) -> None: ...

    def judge(self) -> None:
        """Called once when the game is lost."""

    def close(self) -> None: ...
