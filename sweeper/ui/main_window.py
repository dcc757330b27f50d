"""The main window. It makes the services, shows one game at a time, and opens the other windows.

Most of those need Pillow, the history, the solver or the file formats. The launch must not wait for
that, so each such window is imported when it is first opened.
"""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sweeper.errors import SweeperError
from sweeper.game import Category, Game
from sweeper.i18n import _, explain, set_language
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import DAILY_LEVELS
from sweeper.platforms.windowing import Key
from sweeper.record import Record
from sweeper.storage.players import current_player
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Keyboard, Menu, MenuBar, Theme, Timer, Worker, photo
from sweeper.ui.kit.sizing import Placement
from sweeper.ui.menus import all_menus, show_about, show_preferences
from sweeper.ui.mines.screen import MinesScreen
from sweeper.ui.mines.session import Start
from sweeper.ui.play.screen import Screen
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.players import CurrentPlayer
from sweeper.ui.services.saver import GameSaver
from sweeper.ui.services.services import Services
from sweeper.ui.services.sound import Sound

if TYPE_CHECKING:
    from sweeper.mines.coach import Shape
    from sweeper.mines.solver import Position, Solution


class MainWindow:
    """Other windows reach it as `services.navigator`, so that they need not import each other."""

    def __init__(
        self, root: tk.Tk, home: Path, skin: str | None = None, language: str | None = None
    ) -> None:
        """`skin` and `language` hold for this run, in place of the remembered ones."""
        self.root = root
        self.screen: Screen[Any] | None = None
        self.menus: list[Menu] = []
        settings = Settings(home)
        set_language(language or settings.language)
        self._notices = notices = Notices(root, home)
        root.report_callback_exception = self.report_fault
        if problem := settings.problem:
            notices.warn(
                _("Some settings are back at their defaults. {cause}", cause=explain(problem))
            )
        theme = Theme(root)
        current_skin = CurrentSkin(theme, home, settings, notices, skin)
        disk, solver = Worker(root, notices.refused), Worker(root, notices.refused)
        saver = GameSaver(root, home, notices, current_player(settings))
        saver.damaged = self.offer_rescue
        player = CurrentPlayer(root, home, settings, disk, saver)
        player.changed.add(self._follow_player)
        sound = Sound(root, settings, current_skin, notices)
        self.services = Services(
            home, settings, theme, current_skin, notices, disk, solver, sound, saver, player, self
        )
        keyboard = Keyboard(theme, self._key_pressed, self._key_released, self._focus_lost)
        self.menu_bar = MenuBar(theme, keyboard.lose_focus)
        self._placement = Placement(theme, settings.window, self._category_key)
        theme.watch(root, lambda: self.menu_bar.show(self.menus))
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.bind("<Unmap>", lambda event: self.pause() if event.widget is root else None)
        root.bind("<<WindowOpens>>", lambda _event: self.pause())
        actions: dict[str, Callable[[], object]] = {"quit": self.close, "reopen": root.deiconify}
        actions["about"] = partial(show_about, self.services)
        actions["preferences"] = partial(show_preferences, self.services)
        for purpose, command in theme.system.application_commands.items():
            root.createcommand(command, actions[purpose])
        if theme.system.loses_clicks(level := str(root.getvar("tk_patchLevel"))):
            notices.warn(_("Tk {level} misses clicks on this macOS. Update Python.", level=level))
        Timer(root, self._set_icon).start(200)

    def show_mines(self, start: Start | None = None) -> None:
        self._close_screen()
        self._show(MinesScreen(self.services, start or Start()))

    def show_blocks(
        self, mode: str | None = None, seed: int | None = None, record: Record | None = None
    ) -> None:
        from sweeper.ui.blocks.screen import BlocksScreen

        self._close_screen()
        self._show(BlocksScreen(self.services, mode, seed, record))

    def pause(self) -> None:
        if self.screen:
            self.screen.pause()

    def play_on(self, record: Record) -> None:
        """Go on from an unfinished Record of either game. The caller has marked it as practice."""
        if record.game == "blocks":
            self.show_blocks(record=record)
        else:
            self.show_mines(Start(record=record))
        self.pause()
        self._come_to_front()

    def _come_to_front(self) -> None:
        self.root.deiconify()
        self.root.lift()
        self.root.focus_force()

    def close(self) -> None:
        """Ask first if that would lose a game."""
        self.pause()
        if unsaved := self.services.saver.save_now():
            from sweeper.ui.transfer.rescue import UnsavedDialog

            UnsavedDialog(self.services, unsaved, self.close_anyway).present(modal=True)
        else:
            self.close_anyway()

    def close_anyway(self) -> None:
        if self.screen:
            self.services.settings.window = self._placement.to_store()
        self._close_screen()
        self.root.withdraw()
        self.services.saver.close()
        self.root.destroy()

    def _show(self, screen: Screen[Any]) -> None:
        is_first, self.screen = not self.menus, screen
        other_game = self.show_blocks if screen.category.game == "mines" else self.show_mines
        self.menus = all_menus(self.services, screen, other_game, self.close)
        if is_first:
            self._placement.restore(screen.usual_size)
        else:
            self._placement.keep_size()
        self.menu_bar.show(self.menus)
        self._notices.show_on(screen.notify)

    def _category_key(self) -> str:
        return self.screen.category.key if self.screen else ""

    def _close_screen(self) -> None:
        if self.screen:
            self._placement.note()
            self._notices.show_on(None)
            self.screen.close()
            self.screen = None

    def _follow_player(self) -> None:
        """Put away the game of the player before, and take up that of the current one."""
        saver, player = self.services.saver, self.services.player.current
        if player.key == saver.player.key:
            return
        game = self.screen and self.screen.category.game
        self._close_screen()
        saver.player = player
        if game:
            (self.show_mines if game == "mines" else self.show_blocks)()

    # These windows show a board, so the session warns first if a game on it would lose its rank.

    def _show_board(self, boards: list[Record], open_window: Callable[[], object]) -> None:
        if self.screen and not self.screen.session.show_board(boards, open_window):
            self._come_to_front()

    def watch_replay(self, record: Record, final: Game | None = None) -> None:
        """A caller that has played the Record to its end gives that game, which saves the wait."""

        def open_window() -> None:
            if record.game == "blocks":
                from sweeper.ui.blocks.replay import BlocksReplay

                BlocksReplay(self.services, record).present().play()
            else:
                from sweeper.ui.mines.coach.replay import MinesReplay

                game = final if isinstance(final, Minesweeper) else None
                MinesReplay(self.services, record, game).present().play()

        self._show_board([record], open_window)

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

    def add_skin(self, path: Path) -> None:
        from sweeper.ui.skins.gallery import Gallery

        Gallery(self.services).present().add(path)

    def export(self, parent: tk.Misc, record: Record) -> None:
        from sweeper.ui.transfer.opening import SaveDialog

        SaveDialog(self.services, parent, record).present(modal=True)

    def offer_rescue(self, *, damaged: bool = True) -> None:
        """Offer to rebuild the history, which is damaged or holds less than its backup."""
        from sweeper.ui.transfer.rescue import RescueWindow

        RescueWindow.open(self.services, damaged=damaged)

    # Events

    def report_fault(self, _kind: object, fault: BaseException, _trace: object) -> None:
        if isinstance(fault, KeyboardInterrupt):
            self.close()
        elif isinstance(fault, SweeperError):
            self._notices.refused(fault)
        else:
            self._notices.fault(fault)

    def _key_pressed(self, key: Key) -> bool:
        return self.screen is not None and (
            self.screen.key_pressed(key) or self.menu_bar.press(key)
        )

    def _key_released(self, name: str) -> None:
        if self.screen:
            self.screen.key_released(name)

    def _focus_lost(self) -> None:
        if self.screen:
            self.screen.focus_lost()

    def _set_icon(self) -> None:
        # The largest picture comes first, since macOS takes only that one.
        sprites = self.services.skin.sprites
        icons = [photo(self.root, sprites("icon", size)["icon"]) for size in (128, 32)]
        # On Windows the default does not reach a window that is on the screen already.
        for default in (True, False):
            self.root.iconphoto(default, *icons)
