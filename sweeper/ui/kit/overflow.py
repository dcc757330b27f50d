"""Scrollbars for a window that is smaller than its contents can be."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from sweeper.ui.kit import sizing
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import on_wheel

# A window gets its new size a moment after its contents have asked for it.
_SETTLE_MS = 120
# A shortfall of this many pixels costs only some padding.
_SLACK = 8
_SCROLL_THEMSELVES = (tk.Canvas, tk.Listbox, tk.Text, ttk.Treeview, ttk.Scrollbar)
_CONTROLS = (ttk.Entry, ttk.Button, ttk.Checkbutton, ttk.Radiobutton)


class Overflow:
    """The body fills its window. Where it cannot shrink that far, it scrolls instead.

    That happens on a small screen with large text, and under a tiling window manager. Axis 0 runs
    across, and axis 1 down.
    """

    def __init__(self, theme: Theme, window: tk.Toplevel) -> None:
        self._theme, self._window = theme, window
        self._body: tk.Widget | None = None
        self._bars: dict[int, ttk.Scrollbar] = {}
        self._offset, self._view, self._size = [0, 0], [1, 1], [1, 1]
        self._asked: tuple[int, int] | None = None
        settled = Timer(window, self._lay_out)
        window.bind("<Configure>", lambda _event: settled.within(_SETTLE_MS), add=True)
        window.bind("<FocusIn>", self._show_focus, add=True)
        on_wheel(theme, window, self._wheel)

    def show(self, body: tk.Widget) -> None:
        self._body = body
        self._set_bars([])
        body.pack(fill="both", expand=True)

    def _lay_out(self) -> None:
        window, body = self._window, self._body
        if not (body and window.winfo_ismapped()):
            return
        has = window.winfo_width(), window.winfo_height()
        if any(window.resizable()):
            needs = window.minsize()
        else:
            needs = body.winfo_reqwidth(), body.winfo_reqheight()
            if self._asked not in (None, needs):
                sizing.wrap(self._theme, window, *has)
            self._asked = needs
        slack = self._theme.px(_SLACK)
        if axes := [axis for axis in (0, 1) if needs[axis] > has[axis] + slack]:
            # A bar lies over the padding of the body, so that it needs no room of its own.
            self._set_bars(axes)
            self._view, self._size = list(has), list(map(max, needs, has))
            self._scroll_to(*self._offset)
        elif self._bars:
            self.show(body)

    def _set_bars(self, axes: list[int]) -> None:
        for axis in self._bars.keys() - axes:
            self._bars.pop(axis).destroy()
        for axis in axes - self._bars.keys():
            bar = ttk.Scrollbar(self._window, command=partial(self._drag, axis), takefocus=False)
            bar["orient"] = "vertical" if axis else "horizontal"
            side = {"relx": 1, "relheight": 1} if axis else {"rely": 1, "relwidth": 1}
            bar.place(side, anchor="ne" if axis else "sw")
            self._bars[axis] = bar

    def _scroll_to(self, *offset: float) -> None:
        if not (self._body and self._bars):
            return
        for axis, (view, size) in enumerate(zip(self._view, self._size, strict=True)):
            self._offset[axis] = start = round(max(min(offset[axis], size - view), 0))
            if axis in self._bars:
                self._bars[axis].set(start / size, (start + view) / size)
        (x, y), (width, height) = self._offset, self._size
        self._body.place(x=-x, y=-y, width=width, height=height)

    def _drag(self, axis: int, action: str, amount: str, unit: str = "") -> None:
        offset = list[float](self._offset)
        if action == "moveto":
            offset[axis] = float(amount) * self._size[axis]
        else:
            offset[axis] += float(amount) * self._view[axis] / (1 if unit == "pages" else 10)
        self._scroll_to(*offset)

    def _wheel(self, x: float, y: float, event: "tk.Event[tk.Misc]") -> None:
        if not isinstance(event.widget, _SCROLL_THEMSELVES):
            self._scroll_to(self._offset[0] + x, self._offset[1] + y)

    def _show_focus(self, event: "tk.Event[tk.Misc]") -> None:
        """Tab brings a field or a button into view. A board or a table stays under the pointer."""
        widget, body = event.widget, self._body
        if body and isinstance(widget, _CONTROLS):
            x = widget.winfo_rootx() - body.winfo_rootx()
            y = widget.winfo_rooty() - body.winfo_rooty()
            left = max(self._offset[0], x + widget.winfo_width() - self._view[0])
            top = max(self._offset[1], y + widget.winfo_height() - self._view[1])
            self._scroll_to(min(left, x), min(top, y))
