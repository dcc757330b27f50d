"""What lies over the well while nothing falls: the count-in, the pause and the result."""

import tkinter as tk
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.skins.palette import mix
from sweeper.ui.blocks.look import Font, Look
from sweeper.ui.kit import rounded_box

_WIDTH = 8.6


class Choice(NamedTuple):
    text: str
    key: str
    action: Callable[[], object]


class Banner(NamedTuple):
    title: str = ""
    tone: str = "text"
    """The title's colour, by its name in the palette."""
    figure: tuple[str, str] = ("", "")
    """A label, and a value that is written large."""
    note: str = ""
    keys: Sequence[tuple[str, str]] = ()
    choices: Sequence[Choice] = ()


class BannerView:
    def __init__(self, canvas: tk.Canvas, look: Look) -> None:
        self._canvas = canvas
        self._look = look
        self._x = canvas.winfo_reqwidth() // 2
        self._y = 0
        self._choices: dict[str, Choice] = {}
        canvas.bind("<Motion>", self._hover)
        canvas.bind("<ButtonRelease-1>", self._clicked)

    def show(self, banner: Banner | None) -> None:
        canvas, look, palette = self._canvas, self._look, self._look.palette
        canvas.delete("banner")
        canvas.configure(cursor="")
        self._choices.clear()
        if banner is None:
            return
        self._y = look.px(0.5)
        self._line(banner.title, look.font(1.7), getattr(palette, banner.tone), 0.3)
        self._line(banner.figure[0].upper(), look.font(0.85), palette.muted, 0)
        self._line(banner.figure[1], look.font(2.8), palette.text, 0.2)
        self._line(banner.note, look.font(1, "normal"), palette.muted, 0.4)
        for meaning, key in banner.keys:
            self._pair(meaning, key, 0.75, (palette.muted, palette.text), "banner")
        self._y += look.px(0.3) * bool(banner.keys)
        for index, choice in enumerate(banner.choices):
            self._button(choice, index)
        half, height = look.px(_WIDTH / 2), self._y + look.px(0.3)
        look.card(canvas, (self._x - half, 0, self._x + half, height), "banner-card")
        canvas.tag_lower("banner-card", "banner")
        canvas.itemconfigure("banner-card", tags="banner")
        canvas.move("banner", 0, (canvas.winfo_reqheight() + look.px(1.5) - height) // 2)

    def _line(self, text: str, font: Font, colour: str, gap: float) -> None:
        if text:
            canvas, width = self._canvas, self._look.px(_WIDTH - 1)
            item = canvas.create_text(self._x, self._y, text=text, font=font, fill=colour)
            canvas.itemconfigure(item, anchor="n", width=width, justify="center", tags="banner")
            self._y = canvas.bbox(item)[3] + self._look.px(gap)

    def _pair(
        self, left: str, right: str, height: float, colours: tuple[str, str], tags: str
    ) -> None:
        look = self._look
        y, reach = self._y + look.px(height / 2), look.px(_WIDTH / 2 - 0.9)
        for text, side, colour in zip((left, right), (-1, 1), colours, strict=True):
            item = self._canvas.create_text(self._x + side * reach, y, text=text, fill=colour)
            font = look.font(1, "normal" if side < 0 else "bold")
            self._canvas.itemconfigure(item, anchor="w" if side < 0 else "e", font=font, tags=tags)
        self._y += look.px(height)

    def _button(self, choice: Choice, index: int) -> None:
        look, palette, tag = self._look, self._look.palette, f"choice-{index}"
        self._choices[tag] = choice
        fill = mix(palette.panel, palette.text, 0.08) if index else palette.accent
        colours = (palette.text, palette.muted) if index else (palette.on_accent,) * 2
        half = look.px(_WIDTH / 2 - 0.5)
        box = (self._x - half, self._y, self._x + half, self._y + look.px(1.15))
        rounded_box(self._canvas, box, look.px(0.35), fill=fill, outline="", tags=f"banner {tag}")
        self._pair(choice.text, choice.key, 1.15, colours, f"banner {tag}")
        self._y += look.px(0.2)

    def _choice_at(self, event: "tk.Event[tk.Canvas]") -> Choice | None:
        for tag, choice in self._choices.items():
            left, top, right, bottom = self._canvas.bbox(tag)
            if left <= event.x < right and top <= event.y < bottom:
                return choice
        return None

    def _hover(self, event: "tk.Event[tk.Canvas]") -> None:
        self._canvas.configure(cursor="hand2" if self._choice_at(event) else "")

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        if choice := self._choice_at(event):
            choice.action()
