"""Opening the windows that serve both games.

They need ttk, Pillow, the history or the file formats, which the launch must not wait for, so each
is imported when it is first opened.
"""

import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.game import Category
from sweeper.mines.challenge import DAILY_LEVELS
from sweeper.mines.game import Minesweeper
from sweeper.record import Record
from sweeper.ui.services.saver import Unsaved
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.mines.coach import Shape


def about(services: Services) -> None:
    from sweeper.ui.about import open_about

    open_about(services.theme, services.home)


def preferences(services: Services) -> None:
    from sweeper.ui.preferences import Preferences

    Preferences(services.theme, services.settings, services.skin).present()


def gallery(services: Services) -> None:
    from sweeper.ui.skins.gallery import Gallery

    Gallery(services).present()


def add_skin(services: Services) -> None:
    from sweeper.ui.skins.gallery import Gallery

    Gallery(services).present().ask_for_file()


def open_file(services: Services) -> None:
    from sweeper.ui.transfer.opening import ask_and_open

    ask_and_open(services)


def save(services: Services, record: Record) -> None:
    from sweeper.ui.transfer.opening import ask_and_save

    ask_and_save(services, record)


def export(services: Services, parent: tk.Misc, record: Record) -> None:
    from sweeper.ui.transfer.exporting import ExportDialog

    ExportDialog(services, parent, record).present(modal=True)


def rescue(services: Services, *, damaged: bool = True) -> None:
    from sweeper.ui.transfer.rescue import RescueWindow

    RescueWindow.open(services, damaged=damaged)


def upgrade(services: Services, quit: Callable[[], object]) -> None:
    from sweeper.ui.transfer.rescue import UpgradeWindow

    UpgradeWindow(services, quit)


def unsaved_games(services: Services, unsaved: Unsaved, close: Callable[[], object]) -> None:
    from sweeper.ui.transfer.unsaved import UnsavedDialog

    UnsavedDialog(services, unsaved, close).present(modal=True)


def players(services: Services) -> None:
    from sweeper.ui.players.manage import PlayersDialog

    PlayersDialog(services).present()


def best_times(services: Services, category: Category, *, days: bool = False) -> None:
    from sweeper.ui.stats.best_times import BestTimes

    window = BestTimes.open(services, category, services.player.current)
    if days and category.level in DAILY_LEVELS:
        window.show_days(category.level)


def statistics(services: Services, category: Category) -> None:
    from sweeper.ui.stats.statistics import Statistics

    Statistics.open(services, category)


def replay(services: Services, record: Record, final: Minesweeper | None = None) -> None:
    if record.game == "blocks":
        from sweeper.ui.blocks.replay import BlocksReplay

        BlocksReplay(services, record).play()
    else:
        from sweeper.ui.mines.coach.replay import MinesReplay

        MinesReplay(services, record, final).play()


def practise_mistakes(services: Services, record: Record | None) -> None:
    from sweeper.ui.mines.training.mistakes import MistakesWindow

    MistakesWindow(services, record)


def drills(services: Services, shape: "Shape | None") -> None:
    from sweeper.ui.mines.training.drills import Drills

    if window := Drills.find(services.theme):
        window.raise_again()
    else:
        window = Drills(services).present()
    if shape:
        window.choose(shape)
