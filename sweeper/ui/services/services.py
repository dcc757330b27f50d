"""What a screen or a dialog is handed. Widgets get only the parts of it that they use."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sweeper.errors import SweeperError
from sweeper.game import Category, Game
from sweeper.record import Record
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Theme, Worker
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.players import Answer, CurrentPlayer, consult
from sweeper.ui.services.saver import GameSaver
from sweeper.ui.services.sound import Sound

if TYPE_CHECKING:
    from sweeper.mines.coach import Shape
    from sweeper.mines.solver import Position, Solution
    from sweeper.storage.history import History


class Navigator(Protocol):
    """How one window opens another without importing it. `MainWindow` describes each method."""

    def pause(self) -> None: ...
    def play_on(self, record: Record) -> None: ...
    def watch_replay(self, record: Record, final: Game | None = None) -> None: ...
    def show_position(self, position: "Position", solution: "Solution") -> None: ...
    def practise_mistakes(self, record: Record | None) -> None: ...
    def show_drills(self, shape: "Shape | None" = None) -> None: ...
    def show_best_times(
        self, category: Category, *, days: bool = False, everyone: bool = False
    ) -> None: ...
    def add_skin(self, path: Path) -> None: ...
    def export(self, parent: tk.Misc, record: Record) -> None: ...
    def offer_rescue(self) -> None: ...


class Services(NamedTuple):
    home: Path
    """This is the data directory."""
    settings: Settings
    theme: Theme
    skin: CurrentSkin
    notices: Notices
    disk: Worker
    """It reads and writes files and the history."""
    solver: Worker
    """It works out hints, odds, verdicts and reviews."""
    sound: Sound
    saver: GameSaver
    player: CurrentPlayer
    navigator: Navigator

    def consult(
        self,
        query: "Callable[[History], Answer]",
        done: Callable[[Answer], object],
        failed: Callable[[SweeperError], object] | None = None,
        window: tk.Misc | None = None,
    ) -> None:
        """Put a query to the history on the disk worker. `Worker.submit` explains the rest."""
        self.disk.submit(partial(consult, self.home, query), done, failed, window)
