"""The skin editor's page of pictures: choose a role above, and click its picture below."""

import contextlib
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from tkinter import ttk

from PIL import Image, ImageOps

from sweeper.errors import SweeperError, excerpt
from sweeper.i18n import _
from sweeper.skins import names
from sweeper.skins.decode import decode_picture
from sweeper.skins.files import File, Roles
from sweeper.skins.sprites import Bitmap, as_bitmap
from sweeper.text.skins import role_name
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.kit.tk_objects import StringVar
from sweeper.ui.kit.widgets import on_wheel
from sweeper.ui.kit.worker import Worker

THUMBNAIL = 32
_COLUMNS, _ROWS, _ROLE_WIDTH = 6, 3, 102
_TILE_SIDES = range(4, 513)


class PicturePage(ttk.Frame):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        tray_rows: int,
        give: Callable[[str, File | None], object],
        ask_for_file: Callable[[str], object],
        cut: Callable[[int], object],
    ) -> None:
        super().__init__(parent)
        self._theme, px = theme, theme.px
        self._role = StringVar(self, "covered")
        self._files: Roles = {}
        self._base = ""
        self._images: list[tk.PhotoImage] = []
        padding = (0, px(4 if tray_rows > 1 else 2))
        ttk.Style(self).configure("Role.Chip.TRadiobutton", font=theme.small, padding=padding)
        self.buttons = []
        for place in range(_COLUMNS * _ROWS):
            row, column = divmod(place, _COLUMNS)
            button = ttk.Radiobutton(self, style="Role.Chip.TRadiobutton", compound="top", width=1)
            button.configure(variable=self._role, command=self._show_role)
            button.grid(row=row, column=column, sticky="nsew")
            self.columnconfigure(column, minsize=px(_ROLE_WIDTH))
            height = px(THUMBNAIL + 10) + 2 * padding[1] + theme.line_height(theme.small)
            self.rowconfigure(row, minsize=height)
            self.buttons.append(button)
        bar = ttk.Frame(self)
        bar.grid(row=_ROWS, columnspan=_COLUMNS, sticky="we", pady=(px(5 * tray_rows), px(3)))
        self._none = ttk.Button(bar, text=_("None"), command=lambda: give(self.role, None))
        self._none.pack(side="right")
        ttk.Button(bar, text=_("File…"), command=lambda: ask_for_file(self.role)).pack(side="right")
        self._sizing = ttk.Frame(bar)
        ttk.Label(self._sizing, text=_("Tile size")).pack(side="left", padx=px(6))
        self._side = StringVar(self, "")
        self.side = ttk.Spinbox(self._sizing, from_=_TILE_SIDES[0], to=_TILE_SIDES[-1], width=4)
        self.side.configure(textvariable=self._side, command=partial(self._side_typed, cut))
        self.side.bind("<KeyRelease>", lambda _event: self._side_typed(cut))
        self.side.bind("<Return>", lambda _event: "break")
        self.side.pack(padx=(0, px(6)))
        self.prompt = ttk.Label(bar, style="Bold.TLabel", width=1)
        self.prompt.pack(side="left", fill="x", expand=True)
        self._is_cutting = False
        self.tray = Tray(theme, self, tray_rows, lambda file: give(self.role, file))
        scroll = ttk.Scrollbar(self, command=self.tray.yview, takefocus=False)
        self.tray.configure(yscrollcommand=scroll.set)
        self.tray.grid(row=_ROWS + 1, columnspan=_COLUMNS, sticky="w")
        scroll.grid(row=_ROWS + 1, column=_COLUMNS - 1, sticky="nse")

    @property
    def role(self) -> str:
        return self._role.get()

    @role.setter
    def role(self, role: str) -> None:
        self._role.set(role)

    def offer(self, files: list[File], side: int | None) -> None:
        """`side` is the tile size of a sheet that the player cuts up, and otherwise None."""
        self.tray.offer(files)
        self._is_cutting = side is not None
        if side is None:
            self._sizing.pack_forget()
        else:
            self._sizing.pack(side="right", before=self.prompt)
            if side and self.focus_lastfor() is not self.side:
                self._side.set(str(side))

    def show(
        self, roles: Sequence[str], files: Roles, pictures: Mapping[str, Image.Image], base: str
    ) -> None:
        """The pictures that come from the base skin, whose name is given, are shown faded."""
        self._files, self._base = files, base
        if self.role not in roles:
            self.role = roles[0]
        theme, images = self._theme, []
        blank = Image.new("RGB", (theme.px(THUMBNAIL),) * 2, theme.palette.panel)
        for button, role in zip_longest(self.buttons, roles):
            if role is None:
                button.grid_remove()
                continue
            picture = pictures.get(role, blank)
            if role not in files:
                picture = Image.blend(picture, blank.resize(picture.size), 0.55)
            images.append(photo(self, as_bitmap(picture)))
            button.configure(text=role_name(role), value=role, image=images[-1])
            button.grid()
        self._images = images
        self._show_role()

    def _show_role(self) -> None:
        file, role = self._files.get(self.role), role_name(self.role)
        if self._is_cutting:
            text = _("Click: {role}", role=role)
        elif file:
            text = _("{role}: {file}", role=role, file=excerpt(file.base, 30))
        elif self._base and self.role != names.BOARD:
            text = _("{role}: from {skin}", role=role, skin=excerpt(self._base, 24))
        else:
            text = role
        self.prompt["text"] = text
        self._none["state"] = "normal" if file else "disabled"
        self.tray.mark(file)

    def _side_typed(self, cut: Callable[[int], object]) -> None:
        with contextlib.suppress(ValueError):
            if (side := int(self._side.get())) in _TILE_SIDES:
                cut(side)


def _thumbnail(file: File, side: int) -> Bitmap:
    """It is on grey, where both light and dark figures show. A broken file is only that grey."""
    ground = Image.new("RGB", (side, side), "#909090")
    with contextlib.suppress(SweeperError, ValueError):
        picture = ImageOps.contain(decode_picture(file), (side, side), Image.Resampling.BOX)
        ground.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2), picture)
    return as_bitmap(ground)


class Tray(tk.Canvas):
    """The pictures on offer. A click chooses one, and so do the arrow keys with the space bar."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, rows: int, choose: Callable[[File], object]
    ) -> None:
        self._step = theme.px(THUMBNAIL + 8)
        self._columns = theme.px(_COLUMNS * _ROLE_WIDTH - 14) // self._step
        super().__init__(parent, highlightthickness=0, background=theme.palette.panel)
        self.configure(width=self._columns * self._step, height=rows * self._step, takefocus=True)
        self.configure(yscrollincrement=1)
        self._theme, self._choose, self._rows = theme, choose, rows
        self.files: list[File] = []
        self._images: dict[File, tk.PhotoImage] = {}
        self._marked: File | None = None
        self._cursor = 0
        self._worker = Worker(self)
        self.bind("<Button-1>", self._clicked)
        self.bind("<KeyPress>", self._key_pressed)
        for sequence in ("<FocusIn>", "<FocusOut>"):
            self.bind(sequence, lambda _event: self.mark(self._marked))
        on_wheel(theme, self, lambda _x, y, _event: self.yview_scroll(round(y), "units"))

    def offer(self, files: list[File]) -> None:
        if files == self.files and self.find_all():
            return
        self.files, self._cursor = files, 0
        self._images = {file: self._images[file] for file in files if file in self._images}
        self.delete("all")
        rows = max(-(-len(files) // self._columns), self._rows)
        self.configure(scrollregion=(0, 0, 0, rows * self._step))
        for file in self._images:
            self._place(file)
        if not files:
            middle = (self._columns * self._step // 2, self._rows * self._step // 2)
            text = _("Press File… to use a picture of your own.")
            self.create_text(middle, text=text, fill=self._theme.palette.muted)
        self._draw_next()

    def box(self, index: int) -> tuple[int, int, int, int]:
        top, left = (place * self._step for place in divmod(index, self._columns))
        return left + 2, top + 2, left + self._step - 2, top + self._step - 2

    def mark(self, file: File | None) -> None:
        self._marked = file
        self.delete("ring")
        palette, width = self._theme.palette, self._theme.px(3)
        if file in self.files:
            box = self.box(self.files.index(file))
            self.create_rectangle(box, outline=palette.accent, width=width, tags="ring")
        if self.files and str(self.tk.call("focus")) == str(self):
            self.create_rectangle(self.box(self._cursor), outline=palette.text, tags="ring")

    def _draw_next(self) -> None:
        """A few are drawn at a time, so that closing the window ends the work."""
        missing = [file for file in self.files if file not in self._images][: self._columns]
        if missing and not self._worker.pending:
            side = self._theme.px(THUMBNAIL)
            self._worker.submit(lambda: {f: _thumbnail(f, side) for f in missing}, self._drawn)

    def _drawn(self, bitmaps: dict[File, Bitmap]) -> None:
        for file, bitmap in bitmaps.items():
            if file in self.files:
                self._images[file] = photo(self, bitmap)
                self._place(file)
        self._draw_next()

    def _place(self, file: File) -> None:
        left, top, right, bottom = self.box(self.files.index(file))
        self.create_image((left + right) // 2, (top + bottom) // 2, image=self._images[file])

    def _clicked(self, event: "tk.Event[tk.Misc]") -> None:
        row = int(float(self.tk.call(self, "canvasy", event.y))) // self._step
        index = row * self._columns + min(event.x // self._step, self._columns - 1)
        if 0 <= index < len(self.files):
            self._cursor = index
            self._choose(self.files[index])

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key = self._theme.key_of(event).name
        steps = {"Left": -1, "Right": 1, "Up": -self._columns, "Down": self._columns}
        if self.files and key == "space":
            self._choose(self.files[self._cursor])
        elif self.files and key in steps:
            self._cursor = min(max(self._cursor + steps[key], 0), len(self.files) - 1)
            self.yview_moveto(self._cursor // self._columns / -(-len(self.files) // self._columns))
            self.mark(self._marked)
