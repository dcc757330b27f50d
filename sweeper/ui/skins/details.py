"""The right side of the gallery: the chosen skin on a board, and the buttons that manage it."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError, excerpt
from sweeper.i18n import _, explain
from sweeper.platforms import host
from sweeper.skins.find import SkinEntry, is_installed
from sweeper.skins.install import free_name, new_skin
from sweeper.skins.manage import export_skin, recolour_skin, remove_skin, rename_skin
from sweeper.skins.palette import channels
from sweeper.skins.preview import scene, scene_cell, scene_size
from sweeper.skins.skin import open_skin, short_name
from sweeper.skins.sprites import Bitmap, as_bitmap, stamp
from sweeper.ui.kit.dialog import confirm
from sweeper.ui.kit.sizing import room
from sweeper.ui.kit.theme import photo
from sweeper.ui.kit.worker import LatestOnly, Worker
from sweeper.ui.services.file_dialogs import ask_colour, ask_path
from sweeper.ui.services.name_question import NameQuestion, Question
from sweeper.ui.services.services import Services

_CELL = 36
_OTHERS = 210
"""The height of all that lies above and below the board in the gallery."""


def _scene_of(path: Path, home: Path, cell: int) -> Bitmap:
    return as_bitmap(scene(open_skin(path, home), cell))


class SkinDetails(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        services: Services,
        use: Callable[[SkinEntry], bool],
        say: Callable[[str, str], object],
    ) -> None:
        """`use` applies a skin, and says whether that worked. `say` takes a text and its style."""
        super().__init__(parent)
        self._services = services
        self._use = use
        self._say = say
        self._shown: object = None
        self._images: dict[str, tk.PhotoImage] = {}
        self._worker = Worker(self, lambda error: say(explain(error), "Error.TLabel"))
        self._drawing = LatestOnly(self._worker)
        px = services.theme.px
        self._cell = scene_cell(px(_CELL), room(services.theme, self)[1] - px(_OTHERS))
        width, height = scene_size(self._cell)
        self.board = tk.Canvas(self, width=width, height=height, highlightthickness=0)
        self.board.grid(columnspan=2, pady=(px(6), px(6)))
        self.buttons: dict[str, ttk.Button] = {}
        actions: list[tuple[str, str, Callable[[], object]]] = [
            ("window", _("Window Colour…"), partial(self._recolour, "window")),
            ("accent", _("Accent Colour…"), partial(self._recolour, "accent")),
            ("copy", _("Copy to Edit…"), self._copy),
            ("export", _("Export…"), self._export),
            ("rename", _("Rename…"), self._rename),
            ("remove", _("Remove…"), self._remove),
        ]
        for place, (key, text, action) in enumerate(actions):
            row, column = divmod(place, 2)
            self.buttons[key] = button = ttk.Button(
                self, text=text, command=action, compound="left"
            )
            button.grid(
                row=row + 1, column=column, sticky="we", padx=(column * px(6), 0), pady=(px(6), 0)
            )
            self.columnconfigure(column, weight=1, uniform="buttons")
        # Pictures take much memory, so they are freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: self._images.clear(), add=True)

    def show(self, skin: SkinEntry, title: str, in_use: bool) -> None:
        """Call this regularly, to follow edits. The chosen skin is in use unless it is broken."""
        self._skin, self._title, self._in_use = skin, excerpt(title), in_use
        theme, home = self._services.theme, self._services.home
        state = (skin.path, stamp(str(skin.path), home), theme.palette, in_use)
        if state == self._shown:
            return
        self._shown = state
        self.board.configure(background=theme.palette.window)
        is_own = is_installed(skin.path, home)
        for key, button in self.buttons.items():
            is_possible = is_own if key == "remove" else in_use and (is_own or key != "rename")
            button.state(["!disabled" if is_possible else "disabled"])
        for key in ("window", "accent"):
            self._images[key] = photo(self, self._swatch(getattr(theme.palette, key)))
            self.buttons[key].configure(image=self._images[key])
        job = partial(_scene_of, skin.path, home, self._cell)
        self._drawing.ask(job, self._draw, lambda _error: self.board.delete("all"))

    def _draw(self, bitmap: Bitmap) -> None:
        self.board.delete("all")
        self._images["scene"] = photo(self, bitmap)
        self.board.create_image(0, 0, image=self._images["scene"], anchor="nw")

    def _swatch(self, colour: str) -> Bitmap:
        theme = self._services.theme
        side = theme.px(14)
        rim, fill = bytes(channels(theme.palette.muted)), bytes(channels(colour))
        middle = (rim + fill * (side - 2) + rim) * (side - 2)
        return Bitmap(side, side, rim * side + middle + rim * side)

    def _tell(self, text: str) -> None:
        self._say(text, "Muted.TLabel")

    def _recolour(self, key: str) -> None:
        services, skin = self._services, self._skin
        title = _("Window Colour") if key == "window" else _("Accent Colour")
        colour = ask_colour(services, self, title, getattr(services.theme.palette, key))

        def done(changed: SkinEntry) -> None:
            if not self._use(changed):
                return
            if getattr(services.theme.palette, key) != colour:
                self._tell(_("The colour was shifted a little, so that text in it can be read."))
            elif not is_installed(skin.path, services.home):
                self._tell(_("Your colours are kept in a new skin, {skin}.", skin=changed.name))

        if colour and self.winfo_exists():
            name = _("{skin}, Recoloured", skin=self._title)
            job = partial(recolour_skin, skin.path, {key: colour}, services.home, name)
            self._worker.submit(job, done)

    def _copy(self) -> None:
        def done(skin: SkinEntry) -> None:
            if self._use(skin):
                text = _(
                    "Edit the files in {folder}, and the board follows as you save.",
                    folder=skin.path,
                )
                self._tell(text)
                with contextlib.suppress(OSError):  # The note already says where it is.
                    host.open_folder(skin.path)

        home, text = self._services.home, _("A name for your copy of {skin}", skin=self._title)
        question = Question(_("New Skin"), text, _("Make Skin"), free_name(_("My Skin"), home))
        job = partial(new_skin, original=self._skin.path, home=home)
        NameQuestion(self._services, self, question, job, done).present(modal=True)

    def _export(self) -> None:
        path, kinds = self._skin.path, [(_("Zip files"), (".zip",))]
        name = f"{short_name(path)}.zip"
        out = ask_path(self._services, self.winfo_toplevel(), "save", _("Export Skin"), kinds, name)
        if out and self.winfo_exists():
            job = partial(export_skin, path, out, self._services.home)
            text = _("Saved as {file}. Anyone can add it with Add Photo or Skin.", file=out)
            self._worker.submit(job, lambda _none: self._tell(text))

    def _rename(self) -> None:
        def done(skin: SkinEntry) -> None:
            if self._use(skin):
                self._tell(_("{skin} is in use.", skin=skin.name))

        path, text = self._skin.path, _("A new name for {skin}", skin=self._title)
        question = Question(_("Rename Skin"), text, _("Rename"), short_name(path))
        job = partial(rename_skin, path, home=self._services.home)
        NameQuestion(self._services, self, question, job, done).present(modal=True)

    def _remove(self) -> None:
        services, path, title, in_use = self._services, self._skin.path, self._title, self._in_use

        def remove() -> None:
            # This is quick, and on a worker the game could meanwhile find its skin gone.
            try:
                remove_skin(path, services.home)
            except SweeperError as error:
                self._say(explain(error), "Error.TLabel")
                return
            if in_use:
                services.skin.follow_system()
            self._tell(_("{skin} was removed.", skin=title))

        text = _("{path} will be deleted. This cannot be undone.", path=path)
        confirm(services.theme, self, _("Remove {skin}?", skin=title), text, _("Remove"), remove)
