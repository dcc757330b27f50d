"""The About box."""

import platform
import tkinter as tk
from typing import TYPE_CHECKING

import sweeper
from sweeper.i18n import _
from sweeper.ui.kit.dialog import inform

if TYPE_CHECKING:
    from sweeper.ui.main_window import App


def open_about(app: "App") -> None:
    lines = (
        _("Minesweeper that teaches you why you lost."),
        _("Your games, settings and skins are in {folder}", folder=app.home),
        f"Python {platform.python_version()}, Tk {tk.TkVersion}",
    )
    inform(app, None, f"Sweeper {sweeper.__version__}", "\n\n".join(lines))
