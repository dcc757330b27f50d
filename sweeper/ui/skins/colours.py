"""This page of the editor has swatches from the pictures, and a field for any other colour."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from math import dist
from tkinter import ttk

from PIL import Image

from sweeper.errors import SweeperError
from sweeper.i18n import _, later
from sweeper.skins import names
from sweeper.skins.manifest import Settings, parse_colour
from sweeper.skins.palette import channels, luminance, mix, vividness
from sweeper.skins.photo import main_colours
from sweeper.skins.skin import Skin
from sweeper.skins.sprites import as_bitmap
from sweeper.ui.kit import StringVar, Theme, photo

_TITLES = {"window": later("Window colour"), "accent": later("Accent colour")}
_SWATCHES = 10


def swatches(skin: Skin) -> dict[str, list[str]]:
    """The window gets deep and pale shades of the pictures' colours, and the accent vivid ones."""
    roles = [names.BOARD] if names.BOARD in skin.extras else ["covered", "0", "flag", *"12345"]
    found, count = [], 16 if names.BOARD in roles else 3
    for role in roles:
        picture = skin.picture(role).resize((48, 48), Image.Resampling.NEAREST)
        shares = main_colours(picture.convert("RGB"), count, Image.Quantize.MAXCOVERAGE)
        found += sorted(shares, key=lambda colour: -shares[colour])
    accents = _distinct(sorted(found, key=vividness, reverse=True), 45)
    shades = [mix(colour, grey, 0.78) for colour in accents for grey in ("#000000", "#ffffff")]
    return {"window": sorted(_distinct(shades, 16), key=luminance), "accent": accents}


def _distinct(colours: list[str], distance: int) -> list[str]:
    kept: list[str] = []
    for colour in colours:
        if all(dist(channels(colour), channels(other)) > distance for other in kept):
            kept.append(colour)
    return kept[:_SWATCHES]


class ColourPage(ttk.Frame):
    def __init__(self, theme: Theme, parent: tk.Misc, change: Callable[[Settings], object]) -> None:
        super().__init__(parent)
        self._theme, self._change, px = theme, change, theme.px
        self._texts = {key: StringVar(self, "") for key in _TITLES}
        self._images: list[tk.PhotoImage] = []
        self.fields: dict[str, ttk.Entry] = {}
        self.swatches: dict[str, list[ttk.Radiobutton]] = {}
        ttk.Style(self).configure("Swatch.Chip.TRadiobutton", padding=px(5))
        for key, title in _TITLES.items():
            ttk.Label(self, text=_(title), style="Bold.TLabel").pack(
                anchor="w", pady=(px(14), px(4))
            )
            row = ttk.Frame(self)
            row.pack(fill="x")
            self.fields[key] = field = ttk.Entry(row, textvariable=self._texts[key], width=10)
            field.bind("<KeyRelease>", partial(self._take, key))
            field.bind("<Return>", lambda _event: "break")
            field.grid(row=0, column=0, padx=(0, px(10)))
            self.swatches[key] = []
            for column in range(1, _SWATCHES + 1):
                swatch = ttk.Radiobutton(row, style="Swatch.Chip.TRadiobutton")
                swatch.configure(variable=self._texts[key], command=partial(self._take, key))
                swatch.grid(row=0, column=column)
                self.swatches[key].append(swatch)

    def show(self, skin: Skin, choices: dict[str, list[str]]) -> None:
        images, size = [], (self._theme.px(30),) * 2
        for key, field in self.fields.items():
            if self.focus_lastfor() is not field:
                self._texts[key].set(skin.own.colours.get(key, getattr(skin.palette, key)))
                field.state(["!invalid"])
            for swatch, colour in zip_longest(self.swatches[key], choices[key]):
                if colour is None:
                    swatch.grid_remove()
                    continue
                images.append(photo(self, as_bitmap(Image.new("RGB", size, colour))))
                swatch.configure(value=colour, image=images[-1])
                swatch.grid()
        self._images = images

    def _take(self, key: str, _event: object = None) -> None:
        try:
            colour = parse_colour(key, self._texts[key].get())
        except SweeperError:
            self.fields[key].state(["invalid"])
            return
        self.fields[key].state(["!invalid"])
        self._change({key: colour})
