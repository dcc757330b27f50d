"""What the main window asks of a game that it shows, and what both games do alike there."""

import tkinter as tk
from collections.abc import Callable
from typing import Generic, NamedTuple

from sweeper.game import Category
from sweeper.mines.challenge import day_of
from sweeper.platforms.windowing import Key
from sweeper.ui.kit import Items, Menu, Timer, when_destroyed
from sweeper.ui.play.session import G, Session
from sweeper.ui.play.to_beat import ToBeat
from sweeper.ui.play.zoom import Zoomable
from sweeper.ui.services.services import Services


class GameItems(NamedTuple):
    """A game's own part of the menu bar."""

    game: Callable[[], Items]
    choice: Menu
    """In this menu the player chooses what to play."""
    view: Zoomable
    how_to_play: Callable[[], object]
    settings: Callable[[], Items] = list
    learn: Callable[[], Items] | None = None


class Screen(Generic[G]):
    """One game with its views. A subclass makes the session and the view, and calls `_show`."""

    session: Session[G]

    def __init__(self, services: Services) -> None:
        self.services = services
        self.frame = tk.Frame(services.theme.root)
        self._refresh = Timer(self.frame, self._show_status)

    def _show(self, view: tk.Widget) -> None:
        self._view, refresh = view, self._refresh.when_idle
        self.to_beat = ToBeat(view, self.services, self.category, refresh)
        self.services.theme.watch(view, refresh)
        when_destroyed(view, self.services.player.changed.add(refresh))
        view.pack(fill="both", expand=True)
        self.frame.pack(fill="both", expand=True)

    def _set_title(self, game: str) -> None:
        root, title = self.services.theme.root, self.services.player.title(game)
        if root.title() != title:
            root.title(title)

    def _show_status(self) -> None:
        raise NotImplementedError

    @property
    def game(self) -> G:
        return self.session.game

    @property
    def category(self) -> Category:
        return self.game.category

    @property
    def usual_size(self) -> tuple[int, int]:
        return self._view.winfo_reqwidth(), self._view.winfo_reqheight()

    def menu_items(self) -> GameItems:
        raise NotImplementedError

    def key_pressed(self, key: Key) -> bool:
        """Return whether the key was used. If not, it may be a menu's shortcut."""
        raise NotImplementedError

    def key_released(self, name: str) -> None:
        pass

    def focus_lost(self) -> None:
        self.pause()

    def pause(self) -> None:
        self.session.pause()

    def show_best_times(self) -> None:
        is_daily = day_of(self.game.record) is not None
        self.services.navigator.show_best_times(self.category, days=is_daily)

    def watch_replay(self) -> None:
        self.services.navigator.watch_replay(self.game.record, self.game)

    def notify(self, text: str, tone: str) -> None:
        """`tone` names a colour of the palette. An empty text takes the notice away."""
        raise NotImplementedError

    def close(self) -> None:
        """Pause, and take the screen down. Its game stays with the saver."""
        self.pause()
        self.frame.destroy()
