"""The main window. It makes the services, and shows one game at a time."""

import tkinter as tk
from pathlib import Path
from typing import Any

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain, later, set_language
from sweeper.platforms.windowing import Key
from sweeper.record import Record
from sweeper.storage.players import current_player
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Item, Keyboard, Menu, MenuBar, Theme, Timer, Worker, photo
from sweeper.ui.kit.sizing import Placement
from sweeper.ui.mines.menus import mines_items
from sweeper.ui.mines.screen import MinesScreen
from sweeper.ui.mines.session import Start
from sweeper.ui.navigator import WindowOpener
from sweeper.ui.play.screen import GameItems, Screen
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.players import CurrentPlayer
from sweeper.ui.services.saver import GameSaver
from sweeper.ui.services.services import Services
from sweeper.ui.services.sound import Sound
from sweeper.ui.shared_menus import all_menus


class MainWindow(WindowOpener):
    def __init__(
        self, root: tk.Tk, home: Path, skin: str | None = None, language: str | None = None
    ) -> None:
        """`skin` and `language` hold for this run, in place of the remembered ones."""
        self.root = root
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
        actions = {"quit": self.close, "reopen": root.deiconify}
        actions |= {"about": self.show_about, "preferences": self.show_preferences}
        for purpose, command in theme.system.application_commands.items():
            root.createcommand(command, actions[purpose])
        if theme.system.loses_clicks(level := str(root.getvar("tk_patchLevel"))):
            notices.warn(_("Tk {level} misses clicks on this macOS. Update Python.", level=level))
        Timer(root, self._set_icon).start(200)

    def show_mines(self, start: Start | None = None) -> None:
        self._close_screen()
        screen = MinesScreen(self.services, start or Start())
        self._show(screen, mines_items(screen), Item(later("Play Blocks"), self.show_blocks))

    def show_blocks(
        self, mode: str | None = None, seed: int | None = None, record: Record | None = None
    ) -> None:
        from sweeper.ui.blocks.screen import BlocksScreen

        self._close_screen()
        screen = BlocksScreen(self.services, mode, seed, record)
        self._show(screen, screen.menu_items(), Item(later("Play Minesweeper"), self.show_mines))

    def play_on(self, record: Record) -> None:
        if record.game == "blocks":
            self.show_blocks(record=record)
        else:
            self.show_mines(Start(record=record))
        self.pause()
        self._come_to_front()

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

    def _show(self, screen: Screen[Any], items: GameItems, other_game: Item) -> None:
        is_first, self.screen = not self.menus, screen
        self.menus = all_menus(self, screen, items, other_game, self.close)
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

    def _key_released(self, key: Key) -> None:
        if self.screen:
            self.screen.key_released(key)

    def _focus_lost(self) -> None:
        if self.screen:
            self.screen.focus_lost()

    def _set_icon(self) -> None:
        # The largest picture comes first, since macOS takes only that one.
        sprites = self.services.skin.sprites
        icons = [photo(self.root, sprites("icon", size).pictures["icon"]) for size in (128, 32)]
        # On Windows the default does not reach a window that is on the screen already.
        for default in (True, False):
            self.root.iconphoto(default, *icons)
