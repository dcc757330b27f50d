"""What a screen or a dialog is handed. Widgets get only the parts of it that they use."""

import tkinter as tk
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sweeper.game import Category
from sweeper.mines.game import Minesweeper
from sweeper.record import Record
from sweeper.storage.settings import Settings
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.players import CurrentPlayer
from sweeper.ui.services.saver import GameSaver
from sweeper.ui.services.sound import Sound

if TYPE_CHECKING:
    from sweeper.mines.coach import Shape
    from sweeper.mines.solver.odds import Solution
    from sweeper.mines.solver.position import Position


class Navigator(Protocol):
    """How one window opens another without importing it. The main window provides this."""

    def pause(self) -> None:
        """Stop the game in play, because something else is about to take the player's attention."""

    def play_on(self, record: Record) -> None:
        """Go on from an unfinished Record of either game. The caller has marked it as practice."""

    def watch_replay(self, record: Record, final: Minesweeper | None = None) -> None:
        """A caller that has played the Record to its end gives that game, which saves the wait."""

    def show_position(self, position: "Position", solution: "Solution") -> None: ...

    def practise_mistakes(self, record: Record | None) -> None:
        """Ask the mistakes of a game of Minesweeper, and those missed on earlier days."""

    def show_drills(self, shape: "Shape | None" = None) -> None:
        """Without a shape, the window chooses the one that the player needs most."""

    def export(self, parent: tk.Misc, record: Record) -> None: ...

    def show_best_times(self, category: Category, *, days: bool = False) -> None:
        """With `days` it opens on the daily boards of the category's level."""

    def offer_rescue(self) -> None:
        """Offer to rebuild the history, which has turned out to be damaged."""


class Services(NamedTuple):
    home: Path
    """The data directory."""
    settings: Settings
    theme: Theme
    skin: CurrentSkin
    notices: Notices
    disk: Worker
    """For files and the history."""
    solver: Worker
    """For hints, odds, verdicts and reviews."""
    sound: Sound
    saver: GameSaver
    player: CurrentPlayer
    navigator: Navigator
