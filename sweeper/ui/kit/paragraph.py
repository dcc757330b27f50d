"""Text over several lines, with no punctuation left alone at the start of one."""

import re
import tkinter as tk
from tkinter import ttk

from sweeper.i18n import wraps_anywhere
from sweeper.ui.kit.theme import Theme

# A Latin word or one other character, with the brackets and the punctuation that belong to it.
_UNBREAKABLE = r"[（“]*(?:[!-~]+|.)(?:（.）|[）”，。、：；？！…\xa0])*"


def wrapped(theme: Theme, text: str, width: int, font: str = "") -> str:
    """The text to give a widget that wraps at `width` pixels.

    Tk breaks Chinese between any two characters, even before a full stop, so those lines are
    broken here. In other languages a sign in brackets, such as (✓), is tied to its word.
    """
    if not wraps_anywhere():
        return re.sub(r" (?=\(.\))", "\xa0", text)
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for piece in re.findall(_UNBREAKABLE, paragraph):
            if lines[-1] and theme.measure(lines[-1] + piece, font) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(lines)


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
