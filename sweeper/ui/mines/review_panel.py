"""The review beside a replay."""

from tkinter import ttk
from typing import TYPE_CHECKING

from sweeper.ui.system import Key

if TYPE_CHECKING:
    from sweeper.ui.mines.replay import ReplayWindow


class ReviewPanel:
    def __init__(self, window: "ReplayWindow") -> None:
        """Made once, before the window's widgets."""

    def build(self, parent: ttk.Frame) -> ttk.Frame:
        """Called again after a change of skin or language. The window packs the frame."""
        return ttk.Frame(parent)

    def key(self, key: Key) -> None:
        """A key that the playback controls have no use for."""
