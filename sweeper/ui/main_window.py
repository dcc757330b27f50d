"""The main window: it holds one game's screen at a time, and what all windows share."""

import sys
import tkinter as tk
from collections.abc import Callable, Sequence
from pathlib import Path
from types import TracebackType
from typing import Protocol, TypeVar

from sweeper import i18n
from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.mines.difficulty import Difficulty
from sweeper.record import Record
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import Group, Sprites
from sweeper.storage.settings import Settings
from sweeper.ui.kit.menus import Menu, MenuBar
from sweeper.ui.kit.system import Key, KeyRepeats, System
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.kit.timers import Timer, when_destroyed
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.current_skin import Wardrobe
from sweeper.ui.services.saver import Keeper

_ANNOUNCED_MS = 5000


class Screen(Protocol):
    """A game in the main window. It packs itself into `app.root`."""

    @property
    def subject(self) -> Difficulty | str:
        """The difficulty or mode that the statistics show first."""

    def menus(self) -> Sequence[Menu]: ...

    def key_pressed(self, key: Key) -> bool:
        """Returns whether the key was used. If not, it may be a menu's shortcut."""

    def key_released(self, key: Key) -> None: ...

    def focus_lost(self) -> None: ...

    def pause(self) -> None:
        """The window was minimised, or another is about to take the player's attention."""

    def notify(self, text: str, tone: str = "warning") -> None:
        """`tone` names a colour of the palette. An empty text takes the notice away."""

    def close(self) -> None:
        """Pause, and take the screen down. Its game stays with the keeper."""


AnyScreen = TypeVar("AnyScreen", bound=Screen)


class App:
    def __init__(
        self, root: tk.Tk, home: Path, skin: str | None = None, language: str | None = None
    ) -> None:
        """`skin` and `language` hold for this run, in place of the remembered ones."""
        self.root = root
        self.home = home
        self.screen: Screen | None = None
        self.system = System(str(root.tk.call("tk", "windowingsystem")), tk.TkVersion)
        self.settings = Settings(home)
        self.language = _spoken(language or self.settings.get("language", ""))
        i18n.set_language(self.language)
        self._notices: list[str] = []
        self._watchers: dict[str, list[Callable[[], object]]] = {}
        self._fade = Timer(root, lambda: self.notify(""))
        root.report_callback_exception = self.report_fault
        if self.settings.problem:
            self.notify(
                _("Default settings are in use. {cause}", cause=explain(self.settings.problem))
            )

        self.wardrobe = Wardrobe(root, home, self._restyle, self.notify)
        self.wardrobe.start_with(skin or self.settings.get("skin", DEFAULT_SKIN))
        self.theme = Theme(root, self.system, self.wardrobe.palette)
        self.disk = Worker(root, self.refused)
        self.thinker = Worker(root, self.refused)
        self.keeper = Keeper(root, home, self.disk, self.notify)
        self.menu_bar = MenuBar(self)
        self._bind()
        self._icon_timer = Timer(root, self._set_icon)
        self._icon_timer.start(200)

    # Screens

    def show(self, make_screen: Callable[["App"], AnyScreen]) -> AnyScreen:
        if self.screen:
            self.screen.close()
            self.screen = None
        self.screen = screen = make_screen(self)
        self.menu_bar.show(screen.menus())
        if self._notices:
            screen.notify(" ".join(self._notices))
            self._notices.clear()
        return screen

    def show_mines(self, record: Record | None = None) -> None:
        """Go to Minesweeper: to its unfinished game, or on with a Record."""
        from sweeper.ui.mines.screen import MinesScreen
        from sweeper.ui.mines.session import Start

        self.show(lambda app: MinesScreen(app, Start(record=record)))

    def show_blocks(self, record: Record | None = None) -> None:
        from sweeper.ui.blocks.screen import BlocksScreen

        self.show(lambda app: BlocksScreen(app, record=record))

    def play_on(self, record: Record) -> None:
        """Go on from an unfinished Record of either game. The caller has marked it as practice."""
        (self.show_blocks if record.game == "blocks" else self.show_mines)(record)
        self.root.deiconify()
        self.root.lift()
        self.root.focus_force()

    def watch_replay(self, record: Record) -> None:
        if self.screen:
            self.screen.pause()
        if record.game == "blocks":
            from sweeper.ui.blocks.replay import open_blocks_replay

            open_blocks_replay(self, record)
        else:
            from sweeper.ui.mines.coach.replay import open_replay

            open_replay(self, record)

    def close(self) -> None:
        if self.screen:
            self.screen.close()
            self.screen = None
        self.root.withdraw()
        self.keeper.close()
        self.root.destroy()

    # Skin and language

    @property
    def skin(self) -> str:
        return self.wardrobe.skin

    def sprites(self, group: Group, size: int) -> Sprites:
        """Pictures of the current skin. A broken skin gives its last good ones, and no error."""
        return self.wardrobe.sprites(group, size)

    def set_skin(self, skin: str) -> None:
        """Apply and remember a skin. Raises SweeperError, and changes nothing, if it is broken."""
        self.wardrobe.wear(skin)
        self.settings.set("skin", skin)

    def set_language(self, language: str) -> None:
        """An empty one follows the system."""
        self.settings.set("language", language)
        self.language = _spoken(language)
        i18n.set_language(self.language)
        self._restyle()

    def watch(self, widget: tk.Misc, callback: Callable[[], object]) -> None:
        """Call back after each change of skin or language, for as long as the widget lives."""
        name = str(widget)
        self._watchers.setdefault(name, []).append(callback)
        when_destroyed(widget, lambda: self._watchers.pop(name, None))

    def _restyle(self) -> None:
        self.theme.set_palette(self.wardrobe.palette)
        for name in list(self._watchers):
            # One watcher may destroy the widgets of the next.
            for callback in self._watchers.get(name, ()):
                callback()
        if self.screen:
            self.menu_bar.show(self.screen.menus())

    def _set_icon(self) -> None:
        icon = self.sprites("icon", 128).pictures["icon"]
        self._icon = photo(self.root, icon)
        self.root.iconphoto(True, self._icon)

    # Messages

    def notify(self, text: str) -> None:
        """Tell the player something, without getting in the way of play."""
        self._fade.cancel()
        if self.screen:
            self.screen.notify(text)
        else:
            self._notices.append(text)

    def announce(self, text: str) -> None:
        """Say for a moment that something went well."""
        if self.screen:
            self.screen.notify(text, "good")
            self._fade.start(_ANNOUNCED_MS)

    def refused(self, error: SweeperError) -> None:
        self.notify(explain(error))

    def report_fault(
        self, _kind: type[BaseException], fault: BaseException, _trace: TracebackType | None
    ) -> None:
        if isinstance(fault, KeyboardInterrupt):
            self.close()
        elif isinstance(fault, SweeperError):
            self.refused(fault)
        else:
            from sweeper.storage.log import log_fault

            path = log_fault(self.home, fault)
            self.notify(_("Something went wrong. The details are in {file}", file=path))

    # Keys and focus

    def _bind(self) -> None:
        root = self.root
        self._repeats = KeyRepeats()
        self._focus_check = Timer(root, self._check_focus)
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.bind("<KeyPress>", self._key_pressed)
        root.bind("<KeyRelease>", self._key_released)
        root.bind("<FocusOut>", lambda _event: self._focus_check.when_idle())
        root.bind("<Unmap>", self._unmapped)
        if sys.platform == "darwin":
            root.createcommand("::tk::mac::Quit", self.close)

    def key_of(self, event: "tk.Event[tk.Misc]") -> Key:
        return self.system.key(event.keysym, event.keycode, int(event.state))

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> str | None:
        if self.screen is None or self.in_menu(event.widget):
            return None
        key = self.key_of(event)
        key = key._replace(repeat=self._repeats.press(key.name, event.time))
        if key.command and self.system.windowing == "aqua":
            # macOS never reports the release of a key that went down with Cmd.
            self._repeats.clear()
        return "break" if self.screen.key_pressed(key) or self.menu_bar.press(key) else None

    def _key_released(self, event: "tk.Event[tk.Misc]") -> None:
        key = self.key_of(event)
        self._repeats.release(key.name, event.time)
        if self.screen:
            self.screen.key_released(key)

    def in_menu(self, widget: object) -> bool:
        """On X11 the menu bar is a copy inside the main window, which hears its events too."""
        return "#" in str(widget)

    def _check_focus(self) -> None:
        focus = str(self.root.tk.call("focus"))
        if (
            not focus
            or self.in_menu(focus)
            or str(self.root.tk.call("winfo", "toplevel", focus)) != "."
        ):
            self._repeats.clear()
            if self.screen:
                self.screen.focus_lost()

    def _unmapped(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self.root and self.screen:
            self.screen.pause()


def _spoken(language: str) -> str:
    return language if language in i18n.LANGUAGES else i18n.system_language()
