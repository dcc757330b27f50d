"""The ways from any window to any other, so that windows need not import each other.

Most windows need Pillow, the history, the solver or the file formats. The launch must not wait for
those, so each such window is imported when it is first opened.
"""

import sys
import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sweeper
from sweeper.game import Category
from sweeper.i18n import _
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import DAILY_LEVELS
from sweeper.record import Record
from sweeper.ui.kit import inform
from sweeper.ui.play.screen import Screen
from sweeper.ui.preferences import Preferences
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.mines.coach.steps import Shape
    from sweeper.mines.solver import Position, Solution


class WindowOpener:
    """The main window is one. Other windows reach it as `services.navigator`."""

    root: tk.Tk
    services: Services
    screen: Screen[Any] | None = None

    # The game in play

    def pause(self) -> None:
        if self.screen:
            self.screen.pause()

    def play_on(self, record: Record) -> None:
        """Go on from an unfinished Record of either game. The caller has marked it as practice."""
        raise NotImplementedError

    def _come_to_front(self) -> None:
        self.root.deiconify()
        self.root.lift()
        self.root.focus_force()

    # These windows show a board, so the session warns first if a game on it would lose its rank.

    def _show_board(self, boards: list[Record], open_window: Callable[[], object]) -> None:
        if self.screen and not self.screen.session.show_board(boards, open_window):
            self._come_to_front()

    def watch_replay(self, record: Record, final: Minesweeper | None = None) -> None:
        """A caller that has played the Record to its end gives that game, which saves the wait."""
        if record.game == "blocks":
            from sweeper.ui.blocks.replay import BlocksReplay

            self._show_board([record], lambda: BlocksReplay(self.services, record).play())
        else:
            from sweeper.ui.mines.coach.replay import MinesReplay

            self._show_board([record], lambda: MinesReplay(self.services, record, final).play())

    def show_position(self, position: "Position", solution: "Solution") -> None:
        from sweeper.ui.mines.coach.position_window import PositionWindow, boards_behind

        self._show_board(
            boards_behind(position, self.services),
            lambda: PositionWindow(self.services, position, solution).present(),
        )

    def practise_mistakes(self, record: Record | None) -> None:
        """Ask about the mistakes of a game of Minesweeper, and those missed on earlier days."""
        from sweeper.ui.mines.training.mistakes import MistakesWindow

        self._show_board([record] if record else [], lambda: MistakesWindow(self.services, record))

    # The other windows

    def show_drills(self, shape: "Shape | None" = None) -> None:
        """Without a shape, the window chooses the one that the player needs most."""
        from sweeper.ui.mines.training.drills import Drills

        if window := Drills.find(self.services.theme):
            window.raise_again()
        else:
            window = Drills(self.services).present()
        if shape:
            window.choose(shape)

    def show_best_times(
        self, category: Category, *, days: bool = False, everyone: bool = False
    ) -> None:
        """With `days` the window opens on the daily boards of the category's level."""
        from sweeper.storage.history import EVERYONE
        from sweeper.ui.stats.best_times import BestTimes

        who = EVERYONE if everyone else self.services.player.current
        window = BestTimes.open(self.services, category, who)
        if days and category.level in DAILY_LEVELS:
            window.show_days(category.level)

    def show_statistics(self, category: Category) -> None:
        from sweeper.ui.stats.statistics import Statistics

        Statistics.open(self.services, category)

    def show_players(self) -> None:
        from sweeper.ui.players import PlayersDialog

        PlayersDialog(self.services).present()

    def show_gallery(self, *, add_skin: bool = False) -> None:
        from sweeper.ui.skins.gallery import Gallery

        gallery = Gallery(self.services).present()
        if add_skin:
            gallery.ask_for_file()

    def add_skin(self, path: Path) -> None:
        from sweeper.ui.skins.gallery import Gallery

        Gallery(self.services).present().add(path)

    def show_preferences(self) -> None:
        Preferences(self.services.theme, self.services.settings, self.services.skin).present()

    def show_about(self) -> None:
        lines = (
            _("Minesweeper that teaches you why you lost."),
            _("Your games, settings and skins are in {folder}", folder=self.services.home),
            f"Python {sys.version.split()[0]}, Tk {self.root.getvar('tk_patchLevel')}",
        )
        inform(self.services.theme, None, f"Sweeper {sweeper.__version__}", "\n\n".join(lines))

    def open_file(self) -> None:
        from sweeper.ui.transfer.opening import ask_and_open

        ask_and_open(self.services)

    def save(self, record: Record) -> None:
        from sweeper.ui.transfer.opening import ask_and_save

        ask_and_save(self.services, record)

    def export(self, parent: tk.Misc, record: Record) -> None:
        from sweeper.ui.transfer.opening import SaveDialog

        SaveDialog(self.services, parent, record).present(modal=True)

    def offer_rescue(self, *, damaged: bool = True) -> None:
        """Offer to rebuild the history, which is damaged or holds less than its backup."""
        from sweeper.ui.transfer.rescue import RescueWindow

        RescueWindow.open(self.services, damaged=damaged)
