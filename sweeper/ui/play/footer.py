"""The lines under a board: a headline, room for one sentence, and a row of buttons.

Its height depends on its width alone, so that no text ever resizes the window or the board.
"""

import time
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sweeper.skins.palette import mix
from sweeper.ui.kit import Item, Theme, Timer, Tooltip, pop_up, rounded_box, wrapped

# These sizes are in pixels at 100% scaling.
WIDE = 760
"""From this width on, the buttons share the headline's row and a sentence takes two lines."""
_TOP = 8
_ROW = 26
_GAP = 5
_PADDING = 9
_ARROW = 12
_MIN_HEADLINE = 150
"""A headline is cut down to this width before the buttons beside it give way."""

_WARNING_SECONDS = 2


class Action(NamedTuple):
    """A button. It takes no focus, so what it does must also be in a menu or on a key."""

    label: str
    run: Callable[[], object] | None
    tip: str = ""
    primary: bool = False
    opens_menu: bool = False
    tone: str = ""
    """A tag is tinted with the colour that has this name in the palette."""


class Status(NamedTuple):
    headline: str = ""
    tone: str = "text"
    """The headline's colour has this name in the palette."""
    detail: str = ""
    """These muted lines give way to a message or a notice. The most important is the first."""
    actions: Sequence[Action] = ()
    aside: str = ""
    """These muted words stand at the right of the headline, if there is room."""
    prominent: bool = False
    """A prominent headline stands on a band of its colour."""
    tags: Sequence[Action] = ()
    """These words stand before the headline whatever else is shown."""
    caution: str = ""
    """This warning comes before every other text, with its buttons beside the headline."""
    caution_actions: Sequence[Action] = ()
    link: Action | None = None
    """This line can be clicked. It follows the first text, if there is room."""


class _Area(NamedTuple):
    box: tuple[int, int, int, int]
    run: Callable[[], object] | None
    tip: str


def footer_height(theme: Theme, width: int) -> int:
    buttons = 0 if width >= theme.px(WIDE) else theme.px(_ROW + _GAP)
    return _text_bottom(theme, width) + buttons + theme.px(2 * _GAP)


def _text_bottom(theme: Theme, width: int) -> int:
    lines = 2 if width >= theme.px(WIDE) else 3
    return theme.px(_TOP + _ROW + _GAP) + lines * theme.line_height()


class Footer(tk.Canvas):
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.theme = theme
        self.status = Status()
        self.message = ""
        self.message_title = ""
        self.message_actions: Sequence[Action] = ()
        self.notice = ""
        self._notice_tone = "warning"
        self._notice_is_newer = False
        self._warning_until = 0.0
        self._areas: list[_Area] = []
        self._redraw = Timer(self, self._draw)
        self.bind("<Configure>", lambda _event: self._redraw.when_idle())
        self.bind("<Motion>", self._hover)
        self.bind("<ButtonRelease-1>", self._clicked)
        Tooltip(theme, self, lambda x, y: area.tip if (area := self._area_at(x, y)) else "")
        theme.watch(self, self._redraw.when_idle)

    def set_theme(self, theme: Theme) -> None:
        if theme is not self.theme:
            self.theme = theme
            self._redraw.when_idle()

    def show(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._redraw.when_idle()

    def say(self, message: str, actions: Sequence[Action] = (), title: str = "") -> None:
        """Show a hint or a verdict, with its buttons. A `title` replaces the headline."""
        if message != self.message:
            # The verdict on a loss must not hide the warning that this game could not be saved.
            just_warned = time.monotonic() < self._warning_until
            self._notice_is_newer = just_warned or not message
        if (message, actions, title) != (self.message, self.message_actions, self.message_title):
            self.message, self.message_actions, self.message_title = message, actions, title
            self._redraw.when_idle()

    def notify(self, notice: str, tone: str = "warning") -> None:
        """Show a passing remark, such as why a file was refused. A click takes it away."""
        if notice != self.notice:
            self.notice, self._notice_tone, self._notice_is_newer = notice, tone, True
            self._warning_until = time.monotonic() + _WARNING_SECONDS * (tone == "warning")
            self._redraw.when_idle()

    def _draw(self) -> None:
        px, width = self.theme.px, self.winfo_width()
        self.delete("all")
        self._areas.clear()
        self.configure(background=self.theme.palette.window)
        if width <= 1:
            return
        bottom = _text_bottom(self.theme, width)
        status = self.status
        beside = list(status.caution_actions if status.caution else self.message_actions)
        own = len(beside)
        if width >= px(WIDE):
            beside += status.actions
        else:
            # Like a text, the row first takes a smaller font, and is cut only if that is too wide.
            fits = self._fitting(status.actions, width) == list(status.actions)
            font = "" if fits else self.theme.small
            row = self._fitting(status.actions, width, font)
            self._draw_buttons(row, 0, bottom + px(_GAP), font)
        bold = self.theme.bold
        tags = [tag._replace(label=self._cut(tag.label, bold, width // 3)) for tag in status.tags]
        left = self._draw_buttons(tags, 0, px(_TOP), bold)
        headline = self.message_title or status.headline
        least = min(self.theme.measure(headline, bold), px(_MIN_HEADLINE))
        beside = self._fitting(beside, width - max(least, left))
        # The first of the usual buttons stands at the edge, where it stays whatever the others are.
        beside[own:] = beside[own:][::-1]
        right = width - self._row_width(beside)
        self._draw_buttons(beside, right + px(_GAP), px(_TOP))
        self._draw_headline(headline, left, right)
        self._draw_texts(px(_TOP + _ROW + _GAP), bottom, width)

    def _cut(self, text: str, font: str, room: int) -> str:
        while len(text) > 1 and self.theme.measure(text, font) > room:
            text = text[:-2] + "…"
        return text

    def _draw_headline(self, headline: str, left: int, width: int) -> None:
        theme, px = self.theme, self.theme.px
        status = Status() if self.message_title else self.status
        colour, muted = getattr(theme.palette, status.tone), theme.palette.muted
        inset, middle = px(_PADDING) * status.prominent, px(_TOP + _ROW / 2)
        if status.prominent:
            band = (left, px(_TOP - 2), width, px(_TOP + _ROW + 2))
            rounded_box(self, band, px(9), fill=colour)
            colour = muted = theme.palette.window
        room = width - left - 2 * inset
        font = theme.heading if theme.measure(headline, theme.heading) <= room else theme.bold
        headline = self._cut(headline, font, room)
        self.create_text(left + inset, middle, text=headline, anchor="w", font=font, fill=colour)
        if theme.measure(headline, font) + px(_PADDING) + theme.measure(status.aside) <= room:
            right = width - max(inset, px(_GAP) * (width < self.winfo_width()))
            self.create_text(
                right, middle, text=status.aside, anchor="e", font=theme.body, fill=muted
            )

    def _draw_texts(self, top: int, bottom: int, width: int) -> None:
        """The newest text is always shown, and the others as far as there is room."""
        palette = self.theme.palette
        dismiss = partial(self.notify, "")
        texts: list[tuple[str, str, Callable[[], object] | None]] = [
            (self.message, palette.text, None)
        ]
        notice = (self.notice, getattr(palette, self._notice_tone), dismiss)
        texts.insert(0 if self._notice_is_newer else 1, notice)
        if not self.message_title:
            texts += [(line, palette.muted, None) for line in self.status.detail.splitlines()]
        if self.status.caution:
            texts.insert(0, (self.status.caution, palette.warning, None))
        texts = [each for each in texts if each[0]]
        if link := self.status.link:
            texts.insert(1, (f"{link.label} ›", palette.accent, link.run))
        for index, (text, colour, run) in enumerate(texts):
            item = self.create_text(0, top, anchor="nw", width=width, fill=colour)
            self._write(item, text, self.theme.body)
            if index and not self._ends_above(item, bottom):
                self.delete(item)
                continue
            whole = self._shrink(item, text, bottom)
            below = self.bbox(item)[3]
            self._areas.append(_Area((0, top, width, below), run, "" if whole else text))
            top = below

    def _shrink(self, item: int, text: str, bottom: int) -> bool:
        """Fit a text by a smaller font, and then by cutting it. Returns whether it is whole."""
        if not self._ends_above(item, bottom):
            self._write(item, text, self.theme.small)
        length = len(text)
        while length and not self._ends_above(item, bottom):
            length = length * 19 // 20
            self._write(item, text[:length] + "…", self.theme.small)
        return length == len(text)

    def _write(self, item: int, text: str, font: str) -> None:
        lines = wrapped(self.theme, text, self.winfo_width(), font)
        self.itemconfigure(item, text=lines, font=font)

    def _ends_above(self, item: int, bottom: int) -> bool:
        # Chinese comes from a fallback font, whose lines are a little taller.
        return self.bbox(item)[3] <= bottom + self.theme.px(_GAP)

    # Buttons

    def _row_width(self, actions: Sequence[Action], font: str = "") -> int:
        """Return the width of some buttons, with one gap for each."""
        around = self.theme.px(2 * _PADDING) + self.theme.px(_GAP)
        arrows = self.theme.px(_ARROW) * sum(action.opens_menu for action in actions)
        return sum(self.theme.measure(action.label, font) + around for action in actions) + arrows

    def _fitting(self, actions: Sequence[Action], width: int, font: str = "") -> list[Action]:
        """Return the buttons that have room, and one more that opens a menu of the rest."""
        row, kept = list(actions), len(actions)
        while kept and self._row_width(row, font) - self.theme.px(_GAP) > width:
            kept -= 1
            tip = ", ".join(action.label for action in actions[kept:])
            row = [*actions[:kept], Action("…", partial(self._show_menu, actions[kept:]), tip)]
        return row

    def _show_menu(self, actions: Sequence[Action]) -> None:
        pop_up(self.theme, self, [Item(each.label, each.run) for each in actions if each.run])

    def _draw_buttons(self, actions: Sequence[Action], left: int, top: int, font: str = "") -> int:
        """Return where the next thing in the row can begin."""
        theme, palette, px = self.theme, self.theme.palette, self.theme.px
        for action in actions:
            right = left + self._row_width([action], font) - px(_GAP)
            box = (left, top, right, top + px(_ROW))
            fill, ink = mix(palette.window, palette.panel, 0.9), palette.accent
            if action.primary:
                fill, ink = palette.accent, palette.on_accent
            elif action.tone:
                ink = getattr(palette, action.tone)
                fill = mix(palette.window, ink, 0.16)
            rounded_box(self, box, px(4 if action.tone else 9), fill=fill)
            x, y = (left + right - px(_ARROW) * action.opens_menu) // 2, top + px(_ROW / 2)
            self.create_text(x, y, text=action.label, font=font or theme.body, fill=ink)
            if action.opens_menu:
                # Not every font has a small triangle.
                x, y, half = right - px(_PADDING + 3), y - px(1), px(4)
                self.create_polygon(x - half, y, x + half, y, x, y + half, fill=ink, outline="")
            self._areas.append(_Area(box, action.run, action.tip))
            left = right + px(_GAP)
        return left

    def _area_at(self, x: int, y: int) -> _Area | None:
        for area in self._areas:
            left, top, right, bottom = area.box
            if left <= x < right and top <= y < bottom:
                return area
        return None

    def _hover(self, event: "tk.Event[tk.Canvas]") -> None:
        area = self._area_at(event.x, event.y)
        self.configure(cursor="hand2" if area and area.run else "")

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        if (area := self._area_at(event.x, event.y)) and area.run:
            area.run()
