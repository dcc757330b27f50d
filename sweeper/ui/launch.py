"""From nothing to a running window."""

import sys
import tkinter as tk
from collections.abc import Callable
from pathlib import Path

from sweeper.ui.kit.system import become_dpi_aware
from sweeper.ui.main_window import App

# After every call into Tk the window waits this long for a busy worker to let go.
SWITCH_SECONDS = 0.0002


class NoDisplayError(Exception):
    """Tk could not open a window."""


def run(home: Path, fill: Callable[[App], object], skin: str | None, language: str | None) -> None:
    become_dpi_aware()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        root = tk.Tk(className="Sweeper")
    except tk.TclError as error:
        raise NoDisplayError(str(error).splitlines()[0]) from error
    app = App(root, home, skin, language)
    fill(app)
    try:
        root.mainloop()
    except KeyboardInterrupt:
        app.close()
