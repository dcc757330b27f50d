"""The layout of How to Play, for either game: lessons with pictures, beside a card of keys."""

import tkinter as tk
from collections.abc import Mapping, Sequence
from tkinter import ttk

from sweeper.i18n import _
from sweeper.ui.kit import Dialog, Paragraph
from sweeper.ui.services.services import Services


class HelpPage(Dialog):
    """Its body is a grid of three columns: picture, text and keys."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services = services

    def add_lessons(
        self, lessons: Sequence[tuple[str, str, str]], images: Mapping[str, tk.PhotoImage]
    ) -> None:
        """A lesson is a picture, a heading and a text. The picture is rows of letters."""
        self.title(_("How to Play"))
        self._images, px = images, self.theme.px
        for row, (picture, heading, text) in enumerate(lessons):
            self._draw(picture.split()).grid(row=row, column=0, pady=px(7))
            lesson = ttk.Frame(self.body)
            lesson.grid(row=row, column=1, sticky="w", padx=px(16))
            ttk.Label(lesson, text=_(heading), style="Bold.TLabel").pack(anchor="w")
            Paragraph(lesson, self.theme, 320, _(text)).pack(anchor="w", pady=(px(2), 0))

    def _draw(self, rows: list[str]) -> tk.Canvas:
        cell = self._images[rows[0][0]].width()
        canvas = tk.Canvas(self.body, highlightthickness=0)
        canvas.configure(width=len(rows[0]) * cell, height=len(rows) * cell)
        for row, letters in enumerate(rows):
            for col, letter in enumerate(letters):
                canvas.create_image(col * cell, row * cell, image=self._images[letter], anchor="nw")
        return canvas

    def add_keys(self, keys: Sequence[tuple[str, str]]) -> None:
        """List keys and their meanings beside the lessons."""
        px, lessons = self.theme.px, self.body.grid_size()[1]
        card = ttk.Frame(self.body, style="Card.TFrame", padding=(px(14), px(10)))
        card.grid(row=0, column=2, rowspan=lessons, sticky="ns", pady=px(7))
        for row, (names, meaning) in enumerate(keys):
            card.rowconfigure(row, weight=1)
            ttk.Label(card, text=names, style="Panel.Bold.TLabel").grid(row=row, sticky="w")
            label = ttk.Label(card, text=meaning, style="Panel.TLabel")
            label.grid(row=row, column=1, sticky="w", padx=(px(14), 0))

    def add_close(self, note: str = "") -> None:
        buttons = self.buttons(self.body, (_("Close"), self.close))
        buttons.grid(columnspan=3, sticky="we", pady=(self.theme.px(8), 0))
        ttk.Label(buttons, text=note).grid(row=0, column=0, sticky="w")
