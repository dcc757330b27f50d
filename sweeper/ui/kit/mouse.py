"""Reports the mouse over one widget in the same way on every system."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import Literal

from sweeper.platforms.windowing import MouseEvent, System
from sweeper.ui.kit.timers import Timer


class Mouse:
    def __init__(
        self, widget: tk.Misc, system: System, handle: Callable[[MouseEvent], object]
    ) -> None:
        self._system = system
        self._handle = handle
        self._filter = system.mouse_filter()
        self._group: list[MouseEvent] = []
        self._idle = Timer(widget, self._pass_on)
        # Tk would swallow fast clicks if Double-Button were bound.
        widget.bind("<ButtonPress>", partial(self._arrived, "press"))
        widget.bind("<ButtonRelease>", partial(self._arrived, "release"))
        widget.bind("<Motion>", partial(self._arrived, "move"))

    def forget_buttons(self) -> None:
        """Call when the releases of the buttons that are down may never come."""
        self._filter = self._system.mouse_filter()

    def _arrived(self, kind: Literal["move", "press", "release"], raw: "tk.Event[tk.Misc]") -> None:
        button = None if kind == "move" else self._system.button(raw.num)
        if button is None and kind != "move":
            return
        event = MouseEvent(kind, button, raw.x, raw.y, int(raw.state))
        if self._filter:
            self._group.append(event)
            self._idle.when_idle()
        else:
            self._handle(event)

    def _pass_on(self) -> None:
        events, self._group = self._group, []
        for event in self._filter(events) if self._filter else events:
            self._handle(event)
