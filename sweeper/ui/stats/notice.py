"""What stands in for a table or a chart that has nothing to show."""

import tkinter as tk
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.storage.history.database import DamagedError
from sweeper.ui.kit.paragraph import Paragraph
from sweeper.ui.kit.theme import Theme
from sweeper.ui.services.services import Navigator


class Notice(ttk.Frame):
    def __init__(self, theme: Theme, parent: tk.Misc, navigator: Navigator) -> None:
        px = theme.px
        super().__init__(parent, style="Card.TFrame", padding=px(10))
        self._gap = px(12)
        middle = ttk.Frame(self, style="Panel.TFrame")
        middle.place(relx=0.5, rely=0.45, anchor="center")
        self.heading = ttk.Label(middle, style="Panel.Heading.TLabel")
        self.heading.pack()
        self.text = Paragraph(middle, theme, 380, style="Panel.Muted.TLabel")
        self.text["justify"] = "center"
        self.text.pack(pady=(px(6), 0))
        self._rescue = ttk.Button(middle, text=_("Rescue History…"), command=navigator.offer_rescue)

    def cover(
        self, widget: tk.Widget, words: tuple[str, str] | None, problem: SweeperError | None
    ) -> None:
        """Show the problem, or else a heading and a sentence. With neither, uncover the widget."""
        if problem:
            words = _("The history cannot be read"), explain(problem)
        if words is None:
            self.place_forget()
            return
        self.heading["text"], sentence = words
        self.text.show(sentence)
        if isinstance(problem, DamagedError):
            self._rescue.pack(pady=(self._gap, 0))
        else:
            self._rescue.pack_forget()
        self.place(in_=widget, relwidth=1, relheight=1, bordermode="outside")
        self.lift()
