"""On this page of the editor, the player chooses a role above and its picture below."""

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
from sweeper.skins.files import File, Roles, decode_picture
from sweeper.skins.sprites import Bitmap, as_bitmap
from sweeper.text.skins import role_name
from sweeper.ui.kit import StringVar, Theme, Worker, photo
from sweeper.ui.skins.widgets import Grid

THUMBNAIL = 32
_COLUMNS, _ROWS, _ROLE_WIDTH = 6, 3, 102
_TILE_SIDES = range(4, 513)


class PicturePage(ttk.Frame):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        tray_rows: int,
        give: Callable[[File | None], object],
        ask_for_file: Callable[[], object],
        cut: Callable[[int], object],
    ) -> None:
        super().__init__(parent)
        self._theme, px = theme, theme.px
        self.role = StringVar(self, "covered")
        self._files: Roles = {}
        self._base = ""
        self._images: list[tk.PhotoImage] = []
        padding = (0, px(4 if tray_rows > 1 else 2))
        ttk.Style(self).configure("Role.Chip.TRadiobutton", font=theme.small, padding=padding)
        self.buttons = []
        for place in range(_COLUMNS * _ROWS):
            row, column = divmod(place, _COLUMNS)
            button = ttk.Radiobutton(self, style="Role.Chip.TRadiobutton", compound="top", width=1)
            button.configure(variable=self.role, command=self._show_role)
            button.grid(row=row, column=column, sticky="nsew")
            self.columnconfigure(column, minsize=px(_ROLE_WIDTH))
            height = px(THUMBNAIL + 10) + 2 * padding[1] + theme.line_height(theme.small)
            self.rowconfigure(row, minsize=height)
            self.buttons.append(button)
        bar = ttk.Frame(self)
        bar.grid(row=_ROWS, columnspan=_COLUMNS, sticky="we", pady=(px(5 * tray_rows), px(3)))
        self._none = ttk.Button(bar, text=_("None"), command=partial(give, None))
        self._none.pack(side="right")
        ttk.Button(bar, text=_("File…"), command=ask_for_file).pack(side="right")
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
        self.tray = Tray(theme, self, tray_rows, give)
        scroll = ttk.Scrollbar(self, command=self.tray.scroll, takefocus=False)
        self.tray.configure(yscrollcommand=scroll.set)
        self.tray.grid(row=_ROWS + 1, columnspan=_COLUMNS, sticky="w")
        scroll.grid(row=_ROWS + 1, column=_COLUMNS - 1, sticky="nse")

    def fill_tray(self, files: list[File], side: int | None) -> None:
        """`side` is the tile size of a sheet that the player cuts up, and otherwise None."""
        self.tray.show(files)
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
        if self.role.get() not in roles:
            self.role.set(roles[0])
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
        chosen = self.role.get()
        file, role = self._files.get(chosen), role_name(chosen)
        if self._sizing.winfo_manager():  # The tile size shows while a sheet is being cut up.
            text = _("Click: {role}", role=role)
        elif file:
            text = _("{role}: {file}", role=role, file=excerpt(file.base, 30))
        elif self._base and chosen != names.BOARD:
            text = _("{role}: from {skin}", role=role, skin=excerpt(self._base, 24))
        else:
            text = role
        self.prompt["text"] = text
        self._none["state"] = "normal" if file else "disabled"
        self.tray.marked = file
        self.tray.redraw()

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


class Tray(Grid):
    """It holds the pictures that the player can give to a role."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, rows: int, choose: Callable[[File], object]
    ) -> None:
        step = theme.px(THUMBNAIL + 8)
        columns = theme.px(_COLUMNS * _ROLE_WIDTH - 14) // step
        super().__init__(theme, parent, (step, step), 2, columns, rows * step)
        self.configure(background=theme.palette.panel)
        self.files: list[File] = []
        self.marked: File | None = None
        self._choose = choose
        self._images: dict[File, tk.PhotoImage] = {}
        self._worker = Worker(self)

    def show(self, files: list[File]) -> None:
        if files != self.files:
            self.files, self.cursor = files, 0
            self._images = {file: self._images[file] for file in files if file in self._images}
            self.set_count(len(files))

    def pick(self, index: int) -> None:
        self.cursor = index
        self._choose(self.files[index])

    def draw(self) -> None:
        self.delete("all")
        palette, px = self.theme.palette, self.theme.px
        for index in self.in_view():
            left, top, right, bottom = box = self.box(index)
            if image := self._images.get(self.files[index]):
                self.create_image((left + right) // 2, (top + bottom) // 2, image=image)
            if self.files[index] is self.marked:
                self.create_rectangle(box, outline=palette.accent, width=px(3))
            if self.has_focus_on(index):
                self.create_rectangle(box, outline=palette.text)
        if not self.files:
            middle = (self.winfo_reqwidth() // 2, self.winfo_reqheight() // 2)
            text = _("Press File… to use a picture of your own.")
            self.create_text(middle, text=text, fill=palette.muted)
        missing = [self.files[i] for i in self.in_view() if self.files[i] not in self._images]
        if missing and not self._worker.pending:
            # A few are made at a time, so that closing the window ends the work.
            few, side = missing[:15], px(THUMBNAIL)
            self._worker.submit(lambda: {f: _thumbnail(f, side) for f in few}, self._made)

    def _made(self, bitmaps: dict[File, Bitmap]) -> None:
        self._images |= {file: photo(self, bitmap) for file, bitmap in bitmaps.items()}
        self.draw()
