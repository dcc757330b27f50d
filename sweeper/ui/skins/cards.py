"""The gallery's scrolling grid: a card a skin, with a preview made when it comes into view."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from sweeper.errors import SweeperError, printable
from sweeper.i18n import _, explain, later
from sweeper.skins.find import SkinEntry
from sweeper.skins.library import open_skin
from sweeper.skins.palette import mix
from sweeper.skins.preview import glimpse, glimpse_size
from sweeper.skins.sprites import Bitmap, as_bitmap, stamp
from sweeper.text.skins import skin_name
from sweeper.ui.kit import sizing
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import on_wheel, rounded_box
from sweeper.ui.kit.worker import Worker

_MAX_COLUMNS = 3
_INVITATIONS: tuple[tuple[Literal["open", "folder"], str], ...] = (
    ("open", later("Add a photo, a sheet or a zip")),
    ("folder", later("Add a folder of tiles")),
)


class Look(NamedTuple):
    title: str
    author: str
    ground: str
    bitmap: Bitmap


def _look_at(path: Path, home: Path, cell: int) -> Look:
    skin = open_skin(path, home)
    skin.check_files()
    image = glimpse(skin, cell)
    bitmap = as_bitmap(image)
    return Look(skin.title, skin.layers[0].manifest.author, skin.palette.window, bitmap)


class SkinCards(tk.Canvas):
    """After the skins come two more cards, which invite the player to add a file or a folder."""

    def __init__(
        self,
        theme: Theme,
        home: Path,
        parent: tk.Misc,
        choose: Callable[[SkinEntry], object],
        add: Callable[[Literal["open", "folder"]], object],
    ) -> None:
        super().__init__(parent, highlightthickness=0, takefocus=True, yscrollincrement=1)
        self._theme = theme
        self._home = home
        self._choose = choose
        self._add = add
        self.skins: list[SkinEntry] = []
        self.in_use: Path | None = None
        self.cursor = 0
        self.looks: dict[Path, Look | SweeperError] = {}
        self._stamps: dict[Path, object] = {}
        self._photos: dict[Path, tk.PhotoImage] = {}
        self._worker = Worker(self)
        self._redraw = Timer(self, self._draw)
        self._measure()
        for sequence in ("<Configure>", "<FocusIn>", "<FocusOut>"):
            self.bind(sequence, lambda _event: self._redraw.when_idle())
        self.bind("<Button-1>", self._clicked)
        self.bind("<KeyPress>", self._key_pressed)
        # Pictures take much memory, so they are freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: self._photos.clear(), add=True)
        on_wheel(theme, self, lambda _x, y, _event: self.scroll("scroll", round(y), "units"))

    def show(self, skins: list[SkinEntry], in_use: Path | None) -> None:
        """Also call this now and then: it notices skins whose files have changed."""
        paths = [skin.path for skin in skins]
        pointed = self.skins[self.cursor].path if self.skins and in_use == self.in_use else in_use
        follow = in_use != self.in_use
        self.skins, self.in_use = skins, in_use
        self.cursor = paths.index(pointed) if pointed in paths else 0
        self.configure(scrollregion=(0, 0, 0, self._rows * self._height))
        if follow:
            self._reveal()
        for skin in self._in_view():
            if self._stamps.get(skin.path) != stamp(str(skin.path), self._home):
                self._stamps.pop(skin.path, None)
        self._redraw.when_idle()

    def scroll(self, *how: object) -> None:
        if self._rows * self._height > self._view_height:
            self.yview(*how)
            self._redraw.when_idle()

    def box(self, index: int) -> tuple[int, int, int, int]:
        """A card's place on the canvas."""
        row, column = divmod(index, self._columns)
        left, top = column * self._width + self._gap, row * self._height + self._gap
        return left, top, left + self._width - 2 * self._gap, top + self._height - 2 * self._gap

    def title_of(self, skin: SkinEntry) -> str:
        look = self.looks.get(skin.path)
        if skin.bundled:
            return skin_name(skin)
        return printable(look.title if isinstance(look, Look) else Path(skin.name).name)

    def _measure(self) -> None:
        theme = self._theme
        self._cell, self._gap, self._padding = theme.px(24), theme.px(6), theme.px(8)
        self._caption = theme.line_height(theme.bold) + theme.px(14)
        width, height = glimpse_size(self._cell)
        self._width = width + 2 * (self._gap + self._padding)
        self._height = height + 2 * (self._gap + self._padding) + self._caption
        room_width, room_height = sizing.room(theme, self)
        across = (room_width - theme.px(400)) // self._width
        self._columns = max(1, min(_MAX_COLUMNS, across))
        room = room_height - theme.px(120)
        self._view_height = max(self._height, min(3 * self._height, room))
        self.configure(width=self._columns * self._width, height=self._view_height)

    @property
    def _rows(self) -> int:
        return (len(self.skins) + 1) // self._columns + 1

    @property
    def _top(self) -> int:
        return int(float(self.tk.call(self, "canvasy", 0)))

    def _indices_in_view(self) -> range:
        first, last = self._top // self._height, (self._top + self._view_height) // self._height
        return range(
            max(first, 0) * self._columns, min((last + 1) * self._columns, len(self.skins))
        )

    def _in_view(self) -> list[SkinEntry]:
        return [self.skins[index] for index in self._indices_in_view()]

    def _reveal(self) -> None:
        top = self.cursor // self._columns * self._height
        wanted = min(max(self._top, top + self._height - self._view_height), top)
        self.scroll("moveto", wanted / (self._rows * self._height))

    def _go_to(self, index: int) -> None:
        self.cursor = index
        self._reveal()
        self._redraw.when_idle()
        self._choose(self.skins[index])

    def _clicked(self, event: "tk.Event[tk.Misc]") -> None:
        self.focus_set()
        column = min(event.x // self._width, self._columns - 1)
        index = (self._top + event.y) // self._height * self._columns + column
        if 0 <= index - len(self.skins) < len(_INVITATIONS):
            self._add(_INVITATIONS[index - len(self.skins)][0])
        elif 0 <= index < len(self.skins):
            self._go_to(index)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        row, count = self._columns, len(self.skins)
        steps = {"Left": -1, "Right": 1, "Up": -row, "Down": row, "Prior": -2 * row}
        steps |= {"Next": 2 * row, "Home": -count, "End": count, "space": 0}
        if (step := steps.get(self._theme.key_of(event).name)) is not None:
            self._go_to(min(max(self.cursor + step, 0), count - 1))

    def _look_at_next(self) -> None:
        """One at a time, so that a fast scroll leaves no queue of cards that are out of sight."""
        skin = next((skin for skin in self._in_view() if skin.path not in self._stamps), None)
        if skin and not self._worker.pending:
            home, seen = self._home, partial(self._seen, skin.path)
            self._stamps[skin.path] = stamp(str(skin.path), home)
            self._worker.submit(partial(_look_at, skin.path, home, self._cell), seen, seen)

    def _seen(self, path: Path, look: Look | SweeperError) -> None:
        self.looks[path] = look
        if isinstance(look, Look):
            self._photos[path] = photo(self, look.bitmap)
        self._draw()

    def _draw(self) -> None:
        self.delete("all")
        self.configure(background=self._theme.palette.window)
        for index in self._indices_in_view():
            self._draw_card(index)
        for index, (_purpose, text) in enumerate(_INVITATIONS, len(self.skins)):
            self._draw_invitation(index, _(text))
        self._look_at_next()

    def _draw_card(self, index: int) -> None:
        theme, skin = self._theme, self.skins[index]
        palette, px, radius = theme.palette, theme.px, theme.px(10)
        left, top, right, bottom = box = self.box(index)
        look, in_use = self.looks.get(skin.path), skin.path == self.in_use
        if index == self.cursor and str(self.tk.call("focus")) == str(self):
            ring = (left - px(4), top - px(4), right + px(4), bottom + px(4))
            rounded_box(self, ring, radius + px(4), fill="", outline=palette.text, width=px(1))
        line = bottom - self._caption
        rounded_box(self, box, radius, fill=palette.accent if in_use else palette.panel)
        ground = look.ground if isinstance(look, Look) else mix(palette.panel, palette.window, 0.5)
        rounded_box(self, (left, top, right, line), radius, fill=ground)
        self.create_rectangle(left, line - radius, right, line, fill=ground, width=0)
        edge = palette.accent if in_use else palette.border
        rounded_box(self, box, radius, fill="", outline=edge, width=px(2 if in_use else 1))
        middle, room = ((left + right) // 2, (top + line) // 2), right - left - 2 * self._padding
        if isinstance(look, Look):
            self.create_image(middle, image=self._photos[skin.path])
        elif look:
            cause = self._shortened(explain(look), theme.small, 4 * room)
            self.create_text(
                middle, text=cause, width=room, justify="center", fill=palette.bad, font=theme.small
            )
        ink, y = palette.on_accent if in_use else palette.text, (line + bottom) // 2
        title = self._shortened(self.title_of(skin), theme.bold, room - px(18))
        self.create_text(left + self._padding, y, text=title, anchor="w", fill=ink, font=theme.bold)
        if in_use:
            x = right - self._padding
            tick = [x - px(13), y, x - px(9), y + px(4), x - px(1), y - px(4)]
            self.create_line(tick, fill=ink, width=px(2), capstyle="round")

    def _draw_invitation(self, index: int, text: str) -> None:
        theme = self._theme
        palette, px = theme.palette, theme.px
        left, top, right, bottom = box = self.box(index)
        rounded_box(self, box, px(10), fill="", outline=palette.muted, dash=(4, 4))
        x, y, arm = (left + right) // 2, (top + bottom) // 2 - px(24), px(11)
        for line in ((x - arm, y, x + arm, y), (x, y - arm, x, y + arm)):
            self.create_line(line, fill=palette.accent, width=px(3), capstyle="round")
        self.create_text(
            (x, y + px(24)),
            text=text,
            anchor="n",
            width=right - left - 4 * self._padding,
            justify="center",
            fill=palette.muted,
            font=theme.body,
        )

    def _shortened(self, text: str, font: str, room: int) -> str:
        short = text[:200]
        while short and self._theme.measure(short, font) > room:
            short = short[: len(short) * 9 // 10]
        return text if short == text else short[:-1] + "…"
