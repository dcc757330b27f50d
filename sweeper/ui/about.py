"""The About box."""

import platform
from pathlib import Path

import sweeper
from sweeper.i18n import _
from sweeper.ui.kit.dialog import inform
from sweeper.ui.kit.theme import Theme, patch_level


def open_about(theme: Theme, home: Path) -> None:
    lines = (
        _("Minesweeper that teaches you why you lost."),
        _("Your games, settings and skins are in {folder}", folder=home),
        f"Python {platform.python_version()}, Tk {patch_level(theme.root)}",
    )
    inform(theme, None, f"Sweeper {sweeper.__version__}", "\n\n".join(lines))
