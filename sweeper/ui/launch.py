"""Opens the main window, runs it, and looks after the history at its start and its end."""

import _tkinter
import sys
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from sweeper.errors import SweeperError
from sweeper.platforms import host
from sweeper.storage.paths import needs_upgrade
from sweeper.ui.kit import Timer, survive_clock_changes
from sweeper.ui.main_window import MainWindow

# After each call into Tk, a busy worker can keep the window waiting for this long. Windows
# rounds it down to 0. Under Wine that was as quick as 1 ms, and kept no second core busy.
SWITCH_SECONDS = 0.0002
# The first Pythons that were built with Tk 9 take it for one without threads. They poll it, by
# default so rarely that a click could wait 20 ms. Other Pythons ignore this setting.
_POLL_MS = 2
_CHECK_AFTER_MS = 300

Trouble = Literal["damaged", "emptied"] | None


class NoDisplayError(Exception):
    """Tk could not open a window."""


def run(
    home: Path, fill: Callable[[MainWindow], object], skin: str | None, language: str | None
) -> None:
    host.prepare_for_tk()
    sys.setswitchinterval(SWITCH_SECONDS)
    _tkinter.setbusywaitinterval(_POLL_MS)
    try:
        root = tk.Tk(className="Sweeper")
    except tk.TclError as error:
        raise NoDisplayError(str(error).splitlines()[0]) from error
    survive_clock_changes(root)
    window = MainWindow(root, home, skin, language)
    look_after_history(window)
    fill(window)
    try:
        root.mainloop()
    except KeyboardInterrupt:
        window.close()
        # The window stays open if it has to ask about an unsaved game.
        root.mainloop()
    _back_up(home)


def look_after_history(window: MainWindow) -> None:
    """Upgrade an old history, and soon after the first paint compare it with its backup."""
    services = window.services
    if needs_upgrade(services.home):
        from sweeper.ui.transfer.rescue import UpgradeWindow

        UpgradeWindow(services, window.close)

    def checked(trouble: Trouble) -> None:
        if trouble:
            window.offer_rescue(damaged=trouble == "damaged")

    check = partial(services.disk.submit, partial(_check_history, services.home), checked)
    Timer(window.root, check).start(_CHECK_AFTER_MS)


# These two load SQLite, which the first paint must not wait for.


def _check_history(home: Path) -> Trouble:
    from sweeper.storage.history import backup
    from sweeper.storage.history.database import DamagedError

    backup.clear_scratch(home)
    try:
        return "emptied" if backup.holds_more(home) else None
    except SweeperError as error:
        # Any other trouble is reported where games are stored or shown.
        return "damaged" if isinstance(error, DamagedError) else None


def _back_up(home: Path) -> None:
    from sweeper.storage.history import backup

    # The player may have quit during an upgrade, which a backup would start again.
    if not needs_upgrade(home):
        backup.refresh(home)
