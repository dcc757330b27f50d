"""Small widgets that several windows use."""

import re
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Generic, TypeVar

from sweeper.i18n import wraps_anywhere
from sweeper.ui.kit import sizing
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer

Choice = TypeVar("Choice")

# This matches a Latin word or one other character, with its brackets and its punctuation.
_UNBREAKABLE = r"[（“]*(?:[!-~]+|.)(?:（.）|[）”，。、：；？！…\xa0])*"


def wrapped(theme: Theme, text: str, width: int, font: str = "") -> str:
    """Return the text to give a widget that wraps at `width` pixels.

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


def rounded_box(
    canvas: tk.Canvas, box: tuple[float, float, float, float], radius: float, **options: object
) -> int:
    """Draw a rectangle with round corners. The options are those of a polygon."""
    left, top, right, bottom = box
    xs = (left + radius, right - radius, right, right, right, right)
    ys = (top, top, top, top + radius, bottom - radius, bottom)
    half = list(zip(xs, ys, strict=True))
    corners = [*half, *((left + right - x, top + bottom - y) for x, y in half)]
    # A doubled point keeps the spline straight between the corners.
    points = [p for i, p in enumerate(corners) for _copy in range(1 if i % 3 == 2 else 2)]
    # Tk 9 gives a polygon a black outline by default.
    item = canvas.create_polygon(points, smooth=True, outline="")
    canvas.itemconfigure(item, options)
    return item


class Tooltip:
    """A note that appears when the pointer rests on a widget."""

    def __init__(
        self, theme: Theme, widget: tk.Misc, note: str | Callable[[int, int], str]
    ) -> None:
        """A function gets the pointer's place in the widget, and returns "" for no note."""
        self._theme = theme
        self._widget = widget
        self._note = note
        self._text = ""
        self._place = (0, 0)
        self._timer = Timer(widget, self._show)
        self._focus = ""
        widget.bind("<Motion>", self._moved, add=True)
        for sequence in ("<Leave>", "<ButtonPress>"):
            widget.bind(sequence, lambda _event: self.hide(), add=True)

    def hide(self) -> None:
        self._timer.cancel()
        self._text = ""
        if window := self._widget.children.get("tooltip"):
            window.destroy()

    def _moved(self, event: "tk.Event[tk.Misc]") -> None:
        self._place = (event.x_root, event.y_root)
        text = self._note if isinstance(self._note, str) else self._note(event.x, event.y)
        if text != self._text:
            self.hide()
            self._text = text
            if text:
                self._focus = str(self._widget.tk.call("focus"))
                self._timer.start(500)

    def _show(self) -> None:
        # A key may open a window under a pointer that never leaves.
        if str(self._widget.tk.call("focus")) != self._focus:
            self.hide()
            return
        self._timer.start(100)
        if "tooltip" in self._widget.children:
            return
        palette, px = self._theme.palette, self._theme.px
        window = tk.Toplevel(self._widget, name="tooltip")
        self._theme.system.make_tooltip(str(window))
        text = wrapped(self._theme, self._text, px(320))
        label = tk.Label(window, text=text, wraplength=px(320), justify="left")
        label.configure(background=palette.text, foreground=palette.window, padx=px(8), pady=px(5))
        label.pack()
        x, y = self._place
        area, size = sizing.work_area(self._theme, x, y), label.winfo_reqheight()
        # The note must not lie under the pointer, which would then have left the widget.
        y += px(20) if y + px(20) + size <= area.top + area.height else -px(10) - size
        x, y = sizing.moved_inside(area, x, y, label.winfo_reqwidth(), size)
        window.geometry(f"+{x}+{y}")


class Chooser(ttk.Combobox, Generic[Choice]):
    """A drop-down list of values that are not their own names."""

    def __init__(self, parent: tk.Misc, chosen: Callable[[Choice], object], width: int) -> None:
        super().__init__(parent, state="readonly", width=width, height=16)
        self._choices: Sequence[Choice] = ()

        def selected(_event: object) -> None:
            self.selection_clear()
            chosen(self._choices[self.current()])

        self.bind("<<ComboboxSelected>>", selected)

    def show(self, choices: Sequence[Choice], name: Callable[[Choice], str], now: Choice) -> None:
        self._choices = choices
        self["values"] = [name(choice) for choice in choices]
        if now in choices:
            self.current(choices.index(now))


def tick_box(
    parent: tk.Misc, text: str, is_on: bool, changed: Callable[[bool], object]
) -> ttk.Checkbutton:
    """Make a box that keeps its own state, and tells `changed` when the player changes that."""
    box: ttk.Checkbutton = ttk.Checkbutton(
        parent, text=text, command=lambda: changed(box.instate(["selected"]))
    )
    box.setvar(str(box["variable"]), str(int(is_on)))
    return box


def chips(
    theme: Theme,
    parent: tk.Misc,
    names: Mapping[Choice, str],
    now: Choice,
    choose: Callable[[Choice], object],
) -> ttk.Frame:
    """Make a row of buttons of which one is lit. The caller places it."""
    row = ttk.Frame(parent)
    mark_chip(row, now)
    for value, text in names.items():
        chip = ttk.Radiobutton(row, text=text, value=str(value), style="Chip.TRadiobutton")
        chip["variable"], chip["command"] = f"chips{row}", partial(choose, value)
        chip.pack(side="left", padx=(theme.px(2), 0))
    return row


def mark_chip(row: ttk.Frame, value: object) -> None:
    row.setvar(f"chips{row}", str(value))
