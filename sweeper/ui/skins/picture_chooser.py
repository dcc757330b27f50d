"""Choose the picture for one role of a skin that is being added."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from PIL import Image

from sweeper.errors import printable
from sweeper.i18n import _
from sweeper.skins import names
from sweeper.skins.decode import decode_picture
from sweeper.skins.source import File, file_at
from sweeper.skins.sprites import Bitmap, as_bitmap
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.theme import photo
from sweeper.ui.kit.timers import when_destroyed
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services

_SIDE = 32


def _thumbnail(file: File, side: int) -> Bitmap:
    """It is on grey, where both light and dark figures show."""
    picture, ground = decode_picture(file), Image.new("RGB", (side, side), "#909090")
    scale = side / max(picture.size)
    size = (max(round(picture.width * scale), 1), max(round(picture.height * scale), 1))
    picture = picture.resize(size, Image.Resampling.BOX)
    ground.paste(picture, ((side - size[0]) // 2, (side - size[1]) // 2), picture)
    return as_bitmap(ground)


class PictureChooser(Dialog):
    def __init__(
        self,
        services: Services,
        parent: tk.Misc,
        role_name: str,
        files: list[File],
        current: File | None,
        chosen: Callable[[File | None], object],
    ) -> None:
        super().__init__(services.theme, parent)
        self._services = services
        self._role_name = role_name
        self._files = [None, *files]
        self._current = self._files.index(current)
        self._chosen = chosen
        self._images: dict[int, tk.PhotoImage] = {}
        self._worker = Worker(self)
        when_destroyed(self, self._images.clear)
        self._draw(1)

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("Choose a Picture"))
        ttk.Label(body, text=self._role_name, style="Heading.TLabel").grid(sticky="w")
        ttk.Style(self).configure("Pictures.Treeview", rowheight=px(_SIDE + 6))
        self.list = self.first_focus = ttk.Treeview(
            body, show="tree", selectmode="browse", style="Pictures.Treeview"
        )
        self.list.configure(height=min(max(len(self._files), 3), 9))
        self.list.column("#0", width=px(380))
        for index, file in enumerate(self._files):
            text = printable(file.name) if file else _("None: use the base skin's picture")
            self.list.insert(
                "", "end", str(index), text=f"  {text}", image=self._images.get(index, "")
            )
        self.list.selection_set(str(self._current))
        self.list.focus(str(self._current))
        self.list.see(str(self._current))
        self.list.bind("<Double-Button-1>", lambda _event: self.accept())
        bar = ttk.Scrollbar(body, command=self.list.yview, takefocus=False)
        self.list.configure(yscrollcommand=bar.set)
        self.list.grid(row=1, column=0, sticky="we", pady=px(10))
        bar.grid(row=1, column=1, sticky="ns", pady=px(10))
        actions = (
            (_("Another File…"), self._ask_for_file),
            (_("Cancel"), self.close),
            (_("Use Picture"), self.accept),
        )
        self.buttons(body, *actions).grid(row=2, columnspan=2, sticky="we")

    def accept(self) -> None:
        if selection := self.list.selection():
            self._finish(self._files[int(selection[0])])

    def _ask_for_file(self) -> None:
        kinds = [(_("Pictures"), names.PICTURE_SUFFIXES)]
        path = ask_path(self._services, self, "open", _("Choose a Picture"), kinds)
        if path and self.winfo_exists():
            self._finish(file_at(path))

    def _finish(self, file: File | None) -> None:
        self.close()
        self._chosen(file)

    def _draw(self, index: int) -> None:
        """One at a time, so that closing the window ends the work. A broken file gets none."""
        if index < len(self._files) and (file := self._files[index]):
            job = partial(_thumbnail, file, self.theme.px(_SIDE))
            self._worker.submit(job, partial(self._drawn, index), lambda _e: self._draw(index + 1))

    def _drawn(self, index: int, bitmap: Bitmap) -> None:
        self._images[index] = photo(self, bitmap)
        self.list.item(str(index), image=self._images[index])
        self._draw(index + 1)
