"""The gallery has a card for each skin, whose preview is made when it comes into view."""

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
from sweeper.ui.kit import Theme, Worker, photo, rounded_box, sizing
from sweeper.ui.skins.widgets import Grid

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
    skin = open_skin(path, home).checked()
    bitmap = as_bitmap(glimpse(skin, cell))
    return Look(skin.title, skin.own.manifest.author, skin.palette.window, bitmap)


class SkinCards(Grid):
    """After the skins come two more cards, which invite the player to add a file or a folder."""

    def __init__(
        self,
        theme: Theme,
        home: Path,
        parent: tk.Misc,
        choose: Callable[[SkinEntry], object],
        add: Callable[[Literal["open", "folder"]], object],
    ) -> None:
        px = theme.px
        self._cell, self._padding = px(24), px(8)
        self._caption = theme.line_height(theme.bold) + px(14)
        width, height = (side + 2 * (px(6) + self._padding) for side in glimpse_size(self._cell))
        height += self._caption
        room_width, room_height = sizing.room(theme, parent)
        columns = max(1, min(_MAX_COLUMNS, (room_width - px(400)) // width))
        shown = max(height, min(3 * height, room_height - px(120)))
        super().__init__(theme, parent, (width, height), px(6), columns, shown)
        self._home, self._choose, self._add = home, choose, add
        self.skins: list[SkinEntry] = []
        self.in_use: Path | None = None
        self.looks: dict[Path, Look | SweeperError] = {}
        self._stamps: dict[Path, str] = {}
        self._photos: dict[Path, tk.PhotoImage] = {}
        self._worker = Worker(self)
        # Pictures take much memory, so they are freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: self._photos.clear(), add=True)

    def show(self, skins: list[SkinEntry], in_use: Path | None) -> None:
        """Also call this now and then: it notices skins whose files have changed."""
        paths, has_changed = [skin.path for skin in skins], in_use != self.in_use
        pointed = self.skins[self.cursor].path if self.skins and not has_changed else in_use
        self.skins, self.in_use = skins, in_use
        self.cursor = paths.index(pointed) if pointed in paths else 0
        self.set_count(len(skins) + len(_INVITATIONS))
        if has_changed:
            super().go_to(self.cursor)
        for skin in self._skins_in_view():
            if self._stamps.get(skin.path) != stamp(str(skin.path), self._home):
                self._stamps.pop(skin.path, None)

    def title_of(self, skin: SkinEntry) -> str:
        look = self.looks.get(skin.path)
        if skin.bundled:
            return skin_name(skin)
        return printable(look.title if isinstance(look, Look) else Path(skin.name).name)

    def go_to(self, index: int) -> None:
        super().go_to(min(index, len(self.skins) - 1))
        self._choose(self.skins[self.cursor])

    def pick(self, index: int) -> None:
        if index < len(self.skins):
            self.go_to(index)
        else:
            self._add(_INVITATIONS[index - len(self.skins)][0])

    def _skins_in_view(self) -> list[SkinEntry]:
        return self.skins[self.in_view().start : self.in_view().stop]

    def _look_at_next(self) -> None:
        """Cards are made one at a time, so that a fast scroll leaves no queue of hidden ones."""
        skin = next((each for each in self._skins_in_view() if each.path not in self._stamps), None)
        if skin and not self._worker.pending:
            home, seen = self._home, partial(self._seen, skin.path)
            self._stamps[skin.path] = stamp(str(skin.path), home)
            self._worker.submit(partial(_look_at, skin.path, home, self._cell), seen, seen)

    def _seen(self, path: Path, look: Look | SweeperError) -> None:
        self.looks[path] = look
        if isinstance(look, Look):
            self._photos[path] = photo(self, look.bitmap)
        self.draw()

    def draw(self) -> None:
        self.delete("all")
        self.configure(background=self.theme.palette.window)
        for index in self.in_view():
            (self._draw_card if index < len(self.skins) else self._draw_invitation)(index)
        self._look_at_next()

    def _draw_card(self, index: int) -> None:
        theme, skin = self.theme, self.skins[index]
        palette, px, radius = theme.palette, theme.px, theme.px(10)
        left, top, right, bottom = box = self.box(index)
        look, in_use = self.looks.get(skin.path), skin.path == self.in_use
        if self.has_focus_on(index):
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

    def _draw_invitation(self, index: int) -> None:
        palette, px = self.theme.palette, self.theme.px
        left, top, right, bottom = box = self.box(index)
        rounded_box(self, box, px(10), fill="", outline=palette.muted, dash=(4, 4))
        x, y, arm = (left + right) // 2, (top + bottom) // 2 - px(24), px(11)
        for line in ((x - arm, y, x + arm, y), (x, y - arm, x, y + arm)):
            self.create_line(line, fill=palette.accent, width=px(3), capstyle="round")
        text, room = _(_INVITATIONS[index - len(self.skins)][1]), right - left - 4 * self._padding
        item = self.create_text(x, y + px(24), text=text, anchor="n", width=room, justify="center")
        self.itemconfigure(item, fill=palette.muted, font=self.theme.body)

    def _shortened(self, text: str, font: str, room: int) -> str:
        short = text[:200]
        while short and self.theme.measure(short, font) > room:
            short = short[: len(short) * 9 // 10]
        return text if short == text else short[:-1] + "…"
