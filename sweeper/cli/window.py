"""Opens the window for a command, or says why there can be none.

The window's modules are imported late, so that a Python without tkinter gets a clear message.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.errors import SweeperError
from sweeper.skins.sprites import load_sprites
from sweeper.storage.log import log_fault
from sweeper.storage.paths import data_dir

if TYPE_CHECKING:
    from sweeper.ui.main_window import MainWindow

_NO_TKINTER = (
    "this Python has no tkinter. Install it (Debian and Ubuntu: sudo apt install python3-tk; "
    "Fedora: sudo dnf install python3-tkinter; Homebrew: brew install python-tk), or use Python "
    "from python.org with its tcl/tk option."
)
_NO_DISPLAY = (
    "no window could be opened ({cause}). Start the game from a desktop, or over ssh with -X. "
    "Commands such as 'best' and 'history' need no display."
)


def open_window(
    fill: "Callable[[MainWindow], object]",
    skin: str | None = None,
    language: str | None = None,
    player_name: str | None = None,
) -> int:
    """Run the window until it is closed. `fill` gives it its first screen."""
    home = data_dir()
    if skin is not None:
        # A skin that was asked for by name is refused, where a remembered one would fall back.
        load_sprites(skin, home, "faces", 8)
    if player_name is not None:
        fill = _playing_as(player_name, fill)
    try:
        from sweeper.ui.launch import NoDisplayError, run
    except ImportError as error:
        if "tk" not in f"{error.name} {error}".lower():
            raise
        raise SweeperError(_NO_TKINTER) from error
    try:
        run(home, fill, skin, language)
    except NoDisplayError as error:
        raise SweeperError(_NO_DISPLAY, cause=error) from error
    except Exception as fault:
        log = log_fault(home, fault)
        raise SweeperError("something went wrong. The details are in {log}", log=log) from fault
    return 0


def _playing_as(
    name: str, fill: "Callable[[MainWindow], object]"
) -> "Callable[[MainWindow], None]":
    from sweeper.storage.history.games import History

    with History(data_dir()) as history:
        player = history.player_named(name) or history.add_player(name)

    def switch_and_fill(window: "MainWindow") -> None:
        window.services.player.switch(player, remember=False)
        fill(window)

    return switch_and_fill
