"""The lines under a board: what state the game is in, and whatever there is to say about it."""

import tkinter as tk
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.skins.palette import mix
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import rounded_box

Action = tuple[str, Callable[[], object]]


class Status(NamedTuple):
    headline: str = ""
    tone: str = "text"
    """The headline's colour, by its name in the palette."""
    detail: str = ""
    actions: Sequence[Action] = ()
    """Links, each of which is in a menu as well, for the keyboard."""


class Footer(tk.Canvas):
    def __init__(self, parent: tk.Misc, theme: Theme, resized: Callable[[], object]) -> None:
        """`resized` is called when `needed` has changed."""
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.theme = theme
        self.status = Status()
        self.message = ""
        self.notice = ""
        self.needed = 0
        """The height that the text takes."""
        self._notice_tone = "warning"
        self._allowed = 0
        self._resized = resized
        self._links: list[tuple[tuple[int, int, int, int], Callable[[], object]]] = []
        self._redraw = Timer(self, self._draw)
        self.bind("<Configure>", lambda _event: self._redraw.when_idle())
        self.bind("<Motion>", self._hover)
        self.bind("<ButtonRelease-1>", self._clicked)
        theme.watch(self, self._redraw.when_idle)

    def usual_height(self, width: int) -> int:
        """Room for a result and a verdict, so that the end of a game seldom resizes the window."""
        theme = self.theme
        return theme.px(54) + theme.line_height() * (3 if width > theme.px(700) else 4)

    def allow(self, height: int) -> None:
        """The height past which the text would take from the board, and is set more tightly."""
        if height != self._allowed:
            self._allowed = height
            self._redraw.when_idle()

    def show(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._redraw.when_idle()

    def say(self, message: str) -> None:
        """A hint or a verdict."""
        if message != self.message:
            self.message = message
            self._redraw.when_idle()

    def notify(self, notice: str, tone: str = "warning") -> None:
        """Something about files or skins. A click on it takes it away."""
        if notice != self.notice:
            self.notice, self._notice_tone = notice, tone
            self._redraw.when_idle()

    def _draw(self) -> None:
        theme, status = self.theme, self.status
        palette, px = theme.palette, theme.px
        self.delete("all")
        self._links.clear()
        self.configure(background=palette.window)
        width = self.winfo_width()
        if width <= 1:
            return
        top = px(10)
        free = self._draw_actions(width, top)
        if theme.measure(status.headline, theme.heading) > free:
            top, free = top + px(30) * bool(status.actions), width
        y = self._text(
            status.headline, top + px(3), free, theme.heading, getattr(palette, status.tone)
        )
        y = self._text(status.detail, y + px(3), width, theme.body, palette.muted)
        y = notice_top = self._draw_message(y + px(2), width)
        y = self._text(
            self.notice, y + px(2), width, theme.body, getattr(palette, self._notice_tone)
        )
        self._links.append(((0, notice_top, width, y), lambda: self.notify("")))
        if y + px(4) != self.needed:
            self.needed = y + px(4)
            self._resized()

    def _draw_message(self, top: int, width: int) -> int:
        theme, unbroken = self.theme, self.message.replace("\n", " ")
        for text, font in (
            (self.message, theme.body),
            (unbroken, theme.body),
            (unbroken, theme.small),
        ):
            self.delete("message")
            bottom = self._text(text, top, width, font, theme.palette.text, "message")
            if bottom + theme.px(4) <= self._allowed:
                break
        return bottom

    def _draw_actions(self, right: int, top: int) -> int:
        """Returns the width that is left for the headline."""
        theme = self.theme
        palette, px = theme.palette, theme.px
        for text, action in reversed(self.status.actions):
            left = right - theme.measure(text) - px(18)
            box = (left, top, right, top + px(26))
            rounded_box(self, box, px(9), fill=mix(palette.window, palette.panel, 0.9), outline="")
            middle = ((left + right) // 2, top + px(13))
            self.create_text(middle, text=text, font=theme.body, fill=palette.accent)
            self._links.append((box, action))
            right = left - px(6)
        return right

    def _text(self, text: str, top: int, width: int, font: str, colour: str, tag: str = "") -> int:
        """Returns the bottom of the text."""
        if not text:
            return top - self.theme.px(2)
        item = self.create_text(0, top, text=text, anchor="nw", width=width, font=font, fill=colour)
        self.itemconfigure(item, tags=tag)
        return self.bbox(item)[3]

    def _link_at(self, event: "tk.Event[tk.Canvas]") -> Callable[[], object] | None:
        x, y = event.x, event.y
        return next((act for b, act in self._links if b[0] <= x < b[2] and b[1] <= y < b[3]), None)

    def _hover(self, event: "tk.Event[tk.Canvas]") -> None:
        self.configure(cursor="hand2" if self._link_at(event) else "")

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        if action := self._link_at(event):
            action()
