"""From nothing to a running window."""

import sys
import tkinter as tk
from collections.abc import Callable
from pathlib import Path

from sweeper.platforms import host
from sweeper.ui.kit.timers import survive_clock_changes
from sweeper.ui.main_window import MainWindow

# After each call into Tk, a busy worker can keep the window waiting for this long. Windows
# rounds it down to 0. Under Wine that was as quick as 1 ms, and kept no second core busy.
SWITCH_SECONDS = 0.0002


class NoDisplayError(Exception):
    """Tk could not open a window."""


def run(
    home: Path, fill: Callable[[MainWindow], object], skin: str | None, language: str | None
) -> None:
    host.prepare_for_tk()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        root = tk.Tk(className="Sweeper")
    except tk.TclError as error:
        raise NoDisplayError(str(error).splitlines()[0]) from error
    survive_clock_changes(root)
    window = MainWindow(root, home, skin, language)
    fill(window)
    try:
        root.mainloop()
    except KeyboardInterrupt:
        window.close()
        # The window stays open if it has to ask about an unsaved game.
        root.mainloop()
