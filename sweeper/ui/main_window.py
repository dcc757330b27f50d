"""The main window. It makes the services, shows one game at a time, and opens the other windows."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from sweeper.errors import SweeperError
from sweeper.game import Category
from sweeper.i18n import _, explain, later, set_language
from sweeper.mines.game import Minesweeper
from sweeper.platforms.windowing import Application, Key
from sweeper.record import Record
from sweeper.storage.players import current_player
from sweeper.storage.settings import Settings
from sweeper.ui import windows
from sweeper.ui.kit.desktop import Desktop
from sweeper.ui.kit.keyboard import Keyboard
from sweeper.ui.kit.menus import Item, Menu, MenuBar
from sweeper.ui.kit.sizing import Placement
from sweeper.ui.kit.theme import Theme, patch_level
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker
from sweeper.ui.mines.menus import mines_items
from sweeper.ui.mines.screen import MinesScreen
from sweeper.ui.mines.session import Start
from sweeper.ui.play.screen import Screen
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.players import CurrentPlayer
from sweeper.ui.services.saver import GameSaver
from sweeper.ui.services.services import Services
from sweeper.ui.services.sound import Sound
from sweeper.ui.shared_menus import all_menus

if TYPE_CHECKING:
    from sweeper.mines.coach import Shape
    from sweeper.mines.solver.odds import Solution
    from sweeper.mines.solver.position import Position


class MainWindow:
    def __init__(
        self, root: tk.Tk, home: Path, skin: str | None = None, language: str | None = None
    ) -> None:
        """`skin` and `language` hold for this run, in place of the remembered ones."""
        self.root = root
        self.screen: Screen | None = None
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
        about = partial(windows.about, self.services)
        preferences = partial(windows.preferences, self.services)
        self._desktop = Desktop(theme, Application(self.close, about, preferences, root.deiconify))
        if theme.system.loses_clicks(level := patch_level(root)):
            notices.warn(_("Tk {level} misses clicks on this macOS. Update Python.", level=level))
        Timer(root, self._set_icon).start(200)

    # The two games

    def show_mines(self, start: Start | None = None) -> None:
        self._close_screen()
        screen = MinesScreen(self.services, start or Start())
        other = Item(later("Play Blocks"), self.show_blocks)
        self._show(screen, all_menus(self.services, screen, mines_items(screen), other, self.close))

    def show_blocks(
        self, mode: str | None = None, seed: int | None = None, record: Record | None = None
    ) -> None:
        from sweeper.ui.blocks.menus import blocks_items
        from sweeper.ui.blocks.screen import BlocksScreen

        self._close_screen()
        screen = BlocksScreen(self.services, mode, seed, record)
        other = Item(later("Play Minesweeper"), self.show_mines)
        menus = all_menus(self.services, screen, blocks_items(screen), other, self.close)
        self._show(screen, menus)

    def close(self) -> None:
        """Ask first if that would lose a game."""
        self.pause()
        if unsaved := self.services.saver.save_now():
            windows.unsaved_games(self.services, unsaved, self.close_anyway)
        else:
            self.close_anyway()

    def close_anyway(self) -> None:
        if self.screen:
            self.services.settings.window = self._placement.to_store()
        self._close_screen()
        self.root.withdraw()
        self.services.saver.close()
        self.root.destroy()

    def _show(self, screen: Screen, menus: list[Menu]) -> None:
        is_first = not self.menus
        self.screen, self.menus = screen, menus
        if is_first:
            self._placement.restore(screen.usual_size)
        else:
            self._placement.keep_size()
        self.menu_bar.show(menus)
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
        saver.switch_player(player)
        if game:
            (self.show_mines if game == "mines" else self.show_blocks)()

    # The Navigator

    def pause(self) -> None:
        if self.screen:
            self.screen.pause()

    def play_on(self, record: Record) -> None:
        if record.game == "blocks":
            self.show_blocks(record=record)
        else:
            self.show_mines(Start(record=record))
        self.pause()
        self._come_to_front()

    def watch_replay(self, record: Record, final: Minesweeper | None = None) -> None:
        self._show_board([record], partial(windows.replay, self.services, record, final))

    def show_position(self, position: "Position", solution: "Solution") -> None:
        from sweeper.ui.mines.coach.position_window import PositionWindow, boards_behind

        self._show_board(
            boards_behind(position, self.services),
            lambda: PositionWindow(self.services, position, solution).present(),
        )

    def practise_mistakes(self, record: Record | None) -> None:
        boards = [record] if record else []
        self._show_board(boards, partial(windows.practise_mistakes, self.services, record))

    def show_drills(self, shape: "Shape | None" = None) -> None:
        windows.drills(self.services, shape)

    def export(self, parent: tk.Misc, record: Record) -> None:
        windows.export(self.services, parent, record)

    def show_best_times(self, category: Category, *, days: bool = False) -> None:
        windows.best_times(self.services, category, days=days)

    def offer_rescue(self) -> None:
        windows.rescue(self.services)

    def _show_board(self, boards: list[Record], open_window: Callable[[], object]) -> None:
        if self.screen and not self.screen.session.show_board(boards, open_window):
            self._come_to_front()

    def _come_to_front(self) -> None:
        self.root.deiconify()
        self.root.lift()
        self.root.focus_force()

    # Events

    def report_fault(
        self, _kind: type[BaseException], fault: BaseException, _trace: TracebackType | None
    ) -> None:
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

    def _key_released(self, key: Key) -> None:
        if self.screen:
            self.screen.key_released(key)

    def _focus_lost(self) -> None:
        if self.screen:
            self.screen.focus_lost()

    def _set_icon(self) -> None:
        sprites = self.services.skin.sprites
        self._desktop.set_icon([sprites("icon", size).pictures["icon"] for size in (128, 32)])
