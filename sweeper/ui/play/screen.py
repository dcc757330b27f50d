"""What the main window asks of a game that it shows."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from sweeper.game import Category
from sweeper.platforms.windowing import Key
from sweeper.ui.kit import Items, Menu
from sweeper.ui.play.session import Session
from sweeper.ui.play.zoom import Zoomable


class GameItems(NamedTuple):
    """A game's own part of the menu bar."""

    game: Callable[[], Items]
    choice: Menu
    """In this menu the player chooses what to play."""
    view: Zoomable
    how_to_play: Callable[[], object]
    settings: Callable[[], Items] = list
    learn: Callable[[], Items] | None = None


class Screen(Protocol):
    """One game with its views. It packs itself into the main window."""

    @property
    def session(self) -> Session[Any]: ...

    @property
    def category(self) -> Category:
        """The difficulty or mode that the statistics show first."""

    @property
    def usual_size(self) -> tuple[int, int]:
        """The width and the height that it asks for."""

    def key_pressed(self, key: Key) -> bool:
        """Returns whether the key was used. If not, it may be a menu's shortcut."""

    def key_released(self, key: Key) -> None: ...

    def focus_lost(self) -> None: ...

    def pause(self) -> None: ...

    def notify(self, text: str, tone: str) -> None:
        """`tone` names a colour of the palette. An empty text takes the notice away."""

    def close(self) -> None:
        """Pause, and take the screen down. Its game stays with the saver."""
