"""On this page of the editor, the player chooses which part of a photograph shows."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from tkinter import ttk

from PIL import Image, ImageOps

from sweeper.i18n import _
from sweeper.skins.manifest import PERCENT_RANGES, Settings
from sweeper.skins.photo import Crop
from sweeper.skins.sprites import as_bitmap
from sweeper.ui.kit import Theme, photo

_STEPS = {"Left": (-4, 0), "Right": (4, 0), "Up": (0, -4), "Down": (0, 4)}
# These are the rows and columns of a beginner and an expert board.
_FRAMES = (9, 9), (16, 30)


class CropPage(ttk.Frame):
    def __init__(
        self, theme: Theme, parent: tk.Misc, is_tight: bool, change: Callable[[Settings], object]
    ) -> None:
        super().__init__(parent)
        self._theme, self._change, px = theme, change, theme.px
        self._room = (px(560), px(200 if is_tight else 290))
        self._size = self._room
        self._photo: Image.Image | None = None
        self._crop = Crop()
        self.canvas = tk.Canvas(self, highlightthickness=0, cursor="fleur", takefocus=True)
        self.canvas.configure(background=theme.palette.window, height=self._room[1])
        self.canvas.grid(columnspan=2, sticky="w", pady=(0, px(10)))
        for sequence in ("<Button-1>", "<B1-Motion>"):
            self.canvas.bind(sequence, self._dragged)
        self.canvas.bind("<KeyPress>", self._key_pressed)
        ttk.Label(self, text=_("Zoom")).grid(row=1, column=0, padx=(0, px(8)))
        low, high = PERCENT_RANGES["zoom"]
        self.zoom = ttk.Scale(self, from_=low, to=high, length=px(240), command=self._zoomed)
        self.zoom.grid(row=1, column=1, sticky="w")
        self.columnconfigure(1, weight=1)

    def show(self, picture: Image.Image, crop: Crop) -> None:
        if picture is not self._photo:
            self._photo = picture
            small = ImageOps.contain(picture, self._room, Image.Resampling.BOX)
            self._size, self._image = small.size, photo(self, as_bitmap(small))
            self.canvas.configure(width=small.width, height=small.height)
            self.canvas.delete("all")
            self.canvas.create_image(0, 0, image=self._image, anchor="nw")
        self.zoom.configure(value=crop.zoom)
        self._draw(crop)

    def _draw(self, crop: Crop) -> None:
        self._crop, line = crop, self._theme.px(2)
        self.canvas.delete("frame")
        for rows, cols in _FRAMES:
            left, top, right, bottom = crop.box(self._size, rows, cols)
            box = (left + line, top + line, right - line, bottom - line)
            # A white line on a black one shows on any picture.
            for colour, width in (("black", 2 * line), ("white", line)):
                self.canvas.create_rectangle(box, outline=colour, width=width, tags="frame")

    def _move_to(self, x: float, y: float) -> None:
        x, y = (min(max(round(percent), 0), 100) for percent in (x, y))
        self._draw(replace(self._crop, focus_x=x, focus_y=y))
        self._change({"focus_x": x, "focus_y": y})

    def _dragged(self, event: "tk.Event[tk.Misc]") -> None:
        self.canvas.focus_set()
        self._move_to(100 * event.x / self._size[0], 100 * event.y / self._size[1])

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        if step := _STEPS.get(self._theme.key_of(event).name):
            self._move_to(self._crop.focus_x + step[0], self._crop.focus_y + step[1])

    def _zoomed(self, value: str) -> None:
        zoom = round(float(value))
        self._draw(replace(self._crop, zoom=zoom))
        self._change({"zoom": zoom})
