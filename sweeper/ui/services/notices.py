"""Telling the player something without getting in the way of play."""

import tkinter as tk
from collections.abc import Callable
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.storage.paths import log_fault
from sweeper.ui.kit import Timer

_ANNOUNCED_MS = 5000

Display = Callable[[str, str], object]
"""Shows a text in a colour that the palette names. An empty text takes the notice away."""


class Notices:
    def __init__(self, root: tk.Tk, home: Path) -> None:
        self._home = home
        self._display: Display | None = None
        self._unshown: list[str] = []
        self._fade = Timer(root, lambda: self.warn(""))

    def show_on(self, display: Display | None) -> None:
        """While there is no display, warnings wait for the next one."""
        self._display = display
        if display and self._unshown:
            display(" ".join(self._unshown), "warning")
            self._unshown.clear()

    def warn(self, text: str) -> None:
        self._fade.cancel()
        if self._display:
            self._display(text, "warning")
        else:
            self._unshown.append(text)

    def announce(self, text: str, tone: str = "good") -> None:
        """Say something for a moment only."""
        if self._display:
            self._display(text, tone)
            self._fade.start(_ANNOUNCED_MS)

    def refused(self, error: SweeperError) -> None:
        self.warn(explain(error))

    def fault(self, fault: BaseException) -> None:
        """Log an error that no input should have caused."""
        path = log_fault(self._home, fault)
        self.warn(_("Something went wrong. The details are in {file}", file=path))
