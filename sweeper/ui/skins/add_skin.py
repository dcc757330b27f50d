"""Add Skin: the board as it would look, beside the role of every picture."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pathlib import Path
from tkinter import ttk
from typing import NamedTuple

from PIL import ImageOps

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.i18n import _, explain, later
from sweeper.skins import names
from sweeper.skins.draft import Draft, Roles, reassigned, renamed, with_pieces
from sweeper.skins.find import SkinEntry, is_bundled
from sweeper.skins.install import add_layer, free_name, suggested_name
from sweeper.skins.layer import make_layer
from sweeper.skins.palette import channels
from sweeper.skins.preview import scene, scene_cell, scene_size
from sweeper.skins.render import render_pictures
from sweeper.skins.skin import on_its_bases
from sweeper.skins.source import File
from sweeper.skins.sprites import Bitmap, as_bitmap, prepare
from sweeper.text.skins import role_name, skin_name
from sweeper.ui.kit import sizing
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.theme import photo
from sweeper.ui.kit.timers import Timer, when_destroyed
from sweeper.ui.kit.tk_objects import StringVar
from sweeper.ui.kit.widgets import chips, mark_chip
from sweeper.ui.kit.worker import LatestOnly, Worker
from sweeper.ui.services.services import Services
from sweeper.ui.skins.picture_chooser import PictureChooser

_GROUPS = {
    later("Cells"): (names.BOARD, *sorted(names.CELLS, key=str.isdigit)),
    later("Face and Counters"): (*names.FACES, *names.DIGITS),
    later("Blocks"): names.BLOCKS,
}
_USES = {
    names.BOARD: later("Over the whole board"),
    "covered": later("In every covered cell"),
    "flag": later("As the flag"),
}
_COLUMNS, _ROWS = 3, 6
_CELL, _THUMBNAIL, _ROLE_WIDTH = 36, 32, 178
_AROUND_BOARD = 170


class _Trial(NamedTuple):
    scene: Bitmap
    pictures: dict[str, Bitmap]
    base: SkinEntry


def _try(path: Path, roles: Roles, home: Path, cell: int, side: int) -> _Trial:
    skin = on_its_bases(make_layer(path, roles), home)
    pictures = render_pictures(skin, names.PICTURES, side)
    if names.BOARD in skin.extras:
        whole = skin.supplier(names.BOARD).picture(names.BOARD)
        pictures[names.BOARD] = ImageOps.fit(whole, (side, side))
    base = skin.layers[min(len(skin.layers) - 1, 1)].path
    return _Trial(
        as_bitmap(scene(skin, cell)),
        {role: as_bitmap(picture) for role, picture in pictures.items()},
        SkinEntry(base.name, base, is_bundled(base)),
    )


def _install(path: Path, roles: Roles, name: str, home: Path) -> SkinEntry:
    skin = add_layer(make_layer(path, roles), name, home)
    prepare(skin.name, home)  # Otherwise the window would stand still while it decodes the skin.
    return skin


class AddSkin(Dialog):
    def __init__(
        self,
        services: Services,
        parent: tk.Misc,
        draft: Draft,
        added: Callable[[SkinEntry], object],
    ) -> None:
        super().__init__(services.theme, parent)
        self._services = services
        self._draft = draft
        self._added = added
        self._set = 0
        px, height = self.theme.px, sizing.room(self.theme, self)[1]
        self._cell = scene_cell(px(_CELL), height - px(_AROUND_BOARD))
        self._is_tight = self._cell < px(_CELL)
        if self._is_tight:
            self.padding = 8
        self.roles: Roles = draft.sets[0].files
        self.trial: _Trial | None = None
        self._offered = {(file.name, file.place): file for file in draft.pictures}
        self._images: list[tk.PhotoImage] = []
        self._typed_name = StringVar(self, self._suggested_name())
        self._group = next(iter(_GROUPS))
        self._worker = Worker(self, self._refused)
        self._trying = LatestOnly(self._worker)
        self._regrab = Timer(self, self._grab)
        self._problem = ""
        when_destroyed(self, self._images.clear)
        self._change(self.roles, show=False)

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("Add Skin"))
        self._choices(body).grid(row=0, columnspan=2, sticky="we", pady=(0, px(12)))
        width, height = scene_size(self._cell)
        self.board = tk.Canvas(body, width=width, height=height, highlightthickness=0)
        self.board.configure(background=self.theme.palette.panel)
        self.board.grid(row=1, column=0, sticky="n", padx=(0, px(18)))
        self._role_buttons(body).grid(row=1, column=1, sticky="n")
        self.note = ttk.Label(body, wraplength=width + _COLUMNS * px(_ROLE_WIDTH))
        self.note.grid(row=2, columnspan=2, sticky="w")
        body.rowconfigure(
            2, minsize=(1 if self._is_tight else 2) * self.theme.line_height() + px(8)
        )
        naming = ttk.Frame(body)
        ttk.Label(naming, text=_("Name")).pack(side="left", padx=(0, px(8)))
        self.entry = ttk.Entry(naming, textvariable=self._typed_name)
        self.entry.pack(fill="x")
        naming.grid(row=3, column=0, sticky="we", padx=(0, px(18)))
        row = self.buttons(body, (_("Cancel"), self.close), (_("Add This Skin"), self.accept))
        row.grid(row=3, column=1, sticky="we")
        self.entry.selection_range(0, "end")
        self.entry.icursor("end")
        self.first_focus = self.entry
        self._add_button = row.winfo_children()[-1]
        self._show()

    def accept(self) -> None:
        if self.trial and self.roles and not self._worker.pending:
            path, roles, name = self._draft.path, self.roles, self.entry.get().strip()
            home = self._services.home
            if name != self._suggested_name():
                roles = renamed(roles, name)
            self._worker.submit(partial(_install, path, roles, name, home), self._finish)

    def _choices(self, body: ttk.Frame) -> ttk.Frame:
        """The sets of a folder, or the uses of a single picture, or else only what is added."""
        row, draft, px = ttk.Frame(body), self._draft, self.theme.px
        heading = excerpt(draft.path.name, 32)
        ttk.Label(row, text=heading, style="Heading.TLabel").pack(side="left", padx=(0, px(18)))
        if len(draft.sets) > 1:
            labels = [printable(each.label or draft.path.name) for each in draft.sets]
            self.sets = ttk.Combobox(row, values=labels, state="readonly", width=34)
            self.sets.current(self._set)
            self.sets.bind("<<ComboboxSelected>>", lambda _event: self._choose_set())
            self.sets.pack(side="right")
            text = _("It holds {count} sets:", count=len(labels))
            ttk.Label(row, text=text).pack(side="right", padx=px(8))
        names_of_uses = {role: _(text) for role, text in _USES.items()}
        self._uses = chips(self.theme, row, names_of_uses, "", self._use_as)
        is_whole_skin = draft.sets[0].files.keys() & {names.SHEET, names.MANIFEST}
        if len(draft.pictures) == 1 and not is_whole_skin:
            self._uses.pack(side="right")
        return row

    def _use_as(self, role: str) -> None:
        self._change({role: self._draft.pictures[0]})

    def _show_group(self, group: str) -> None:
        self._group = group
        self._show()

    def _role_buttons(self, body: ttk.Frame) -> ttk.Frame:
        frame, px = ttk.Frame(body), self.theme.px
        groups = {group: _(group) for group in _GROUPS}
        tabs = chips(self.theme, frame, groups, self._group, self._show_group)
        tabs.grid(row=0, columnspan=_COLUMNS, sticky="w", pady=(0, px(8)))
        ttk.Style(self).configure(
            "Role.TButton", anchor="w", font=self.theme.small, padding=(px(6), px(3)), width=1
        )
        self._buttons = []
        height = max(px(_THUMBNAIL), 2 * self.theme.line_height(self.theme.small)) + px(16)
        for place in range(_COLUMNS * _ROWS):
            row, column = divmod(place, _COLUMNS)
            button = ttk.Button(frame, style="Role.TButton", compound="left")
            button.grid(row=row + 1, column=column, sticky="nsew", padx=(0, px(4)), pady=(0, px(4)))
            frame.columnconfigure(column, minsize=px(_ROLE_WIDTH))
            frame.rowconfigure(row + 1, minsize=height)
            self._buttons.append(button)
        return frame

    def _show(self) -> None:
        trial, side = self.trial, self.theme.px(_THUMBNAIL)
        images, roles = [], _GROUPS[self._group]
        blank = Bitmap(side, side, bytes(channels(self.theme.palette.window)) * side * side)
        for button, role in zip_longest(self._buttons, roles):
            if role is None:
                button.grid_remove()
                continue
            images.append(photo(self, trial.pictures.get(role, blank) if trial else blank))
            button.configure(text=self._caption(role), image=images[-1])
            button.configure(command=partial(self._ask_for_picture, role))
            button.configure(
                style="Role.TButton" if role in self._shown_roles else "Inherited.Role.TButton"
            )
            button.grid()
        ttk.Style(self).configure("Inherited.Role.TButton", foreground=self.theme.palette.muted)
        self.board.delete("all")
        if trial:
            images.append(photo(self, trial.scene))
            self.board.create_image(0, 0, image=images[-1], anchor="nw")
        self._images[:] = images
        mark_chip(self._uses, " ".join(self.roles))
        self._add_button["state"] = (
            "normal" if self.roles and (trial or not self._problem) else "disabled"
        )
        style = "Error.TLabel" if self._problem else "Muted.TLabel"
        self.note.configure(text=printable(self._problem or self._advice()), style=style)

    def _caption(self, role: str) -> str:
        if file := self._shown_roles.get(role):
            source = printable(file.base)
        elif self.trial and role != names.BOARD:
            source = _("from {skin}", skin=skin_name(self.trial.base))
        else:
            source = _("none")
        room = self.theme.px(_ROLE_WIDTH - _THUMBNAIL - 34)
        # The end of a file's name tells most about it.
        while self.theme.measure(source, self.theme.small) > room and len(source) > 2:
            source = "…" + source[2:]
        return f" {role_name(role)}\n {source}"

    def _advice(self) -> str:
        if not self.roles:
            return _("No file's name says what it shows. Click a small picture to replace it.")
        return _("Click any of the small pictures to replace it.")

    def _suggested_name(self) -> str:
        label = self._draft.sets[self._set].label if len(self._draft.sets) > 1 else ""
        return free_name(suggested_name(self._draft.path, label), self._services.home)

    def _choose_set(self) -> None:
        is_untouched = self.entry.get() == self._suggested_name()
        self._set = self.sets.current()
        if is_untouched:
            self._typed_name.set(self._suggested_name())
        self._change(self._draft.sets[self._set].files)

    def _ask_for_picture(self, role: str) -> None:
        def give(file: File | None) -> None:
            self._change(reassigned(self._draft.path, self.roles, role, file))

        files, current = list(self._offered.values()), self._shown_roles.get(role)
        chooser = PictureChooser(self._services, self, role_name(role), files, current, give)
        when_destroyed(chooser.present(modal=True), lambda: self._regrab.start(0))

    def _change(self, roles: Roles, *, show: bool = True) -> None:
        self.roles, self._shown_roles, self._problem = roles, with_pieces(roles), ""
        for role, file in self._shown_roles.items():
            if role != names.MANIFEST:
                self._offered[file.name, file.place] = file
        px, home = self.theme.px, self._services.home
        job = partial(_try, self._draft.path, roles, home, self._cell, px(_THUMBNAIL))
        self._trying.ask(job, self._tried, self._failed)
        if show:
            self._show()

    def _tried(self, trial: _Trial) -> None:
        self.trial, self._problem = trial, ""
        self._show()

    def _failed(self, error: SweeperError) -> None:
        self.trial = None
        self._refused(error)

    def _refused(self, error: SweeperError) -> None:
        self._problem = explain(error)
        self._show()

    def _finish(self, skin: SkinEntry) -> None:
        self.close()
        self._added(skin)
