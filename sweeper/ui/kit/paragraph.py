"""A label for text over several lines."""

import tkinter as tk
from tkinter import ttk

from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.wrapping import wrapped


class Paragraph(ttk.Label):
    def __init__(
        self, parent: tk.Misc, theme: Theme, width: int, text: str = "", style: str = "TLabel"
    ) -> None:
        """`width` is in pixels at 100% scaling."""
        super().__init__(parent, style=style, wraplength=theme.px(width))
        self._theme, self._width = theme, theme.px(width)
        self.show(text)

    def show(self, text: str, style: str = "") -> None:
        """Without a `style`, the label keeps the one that it has."""
        if style:
            self["style"] = style
        font = str(ttk.Style(self).lookup(self["style"], "font"))
        self["text"] = wrapped(self._theme, text, self._width, font)
