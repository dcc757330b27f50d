"""Add Skin also edits a skin. It shows the board beside all that can be changed."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import ttk

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.i18n import _, explain, later
from sweeper.platforms import host
from sweeper.skins import names
from sweeper.skins.files import File, file_at
from sweeper.skins.find import SkinEntry
from sweeper.skins.importer.sets import PictureSet
from sweeper.skins.importer.sheets import cut, tile_size
from sweeper.skins.importer.source import Draft, Source
from sweeper.skins.manage import add_draft, free_name, is_editable, save_draft, suggested_name
from sweeper.skins.manifest import Settings, manifest_of
from sweeper.skins.sprites import load_skin
from sweeper.text.skins import role_name
from sweeper.ui.kit import Chooser, Dialog, LatestOnly, StringVar, Worker, chips, mark_chip
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services
from sweeper.ui.skins.pages import THUMBNAIL, ColourPage, CropPage, PicturePage, Trial
from sweeper.ui.skins.widgets import SceneView

_CELLS, _COLOURS, _PHOTOGRAPH = later("Cells"), later("Colours"), later("Photograph")
# The pieces of a sheet are asked for in this order.
_FIGURES = ("flag", "mine", "exploded", "wrong-flag", "question")
_PICTURE_PAGES = {
    _CELLS: ("covered", *"012345678", *_FIGURES, "pressed", names.BOARD),
    later("Face and Counters"): (*names.FACES, *names.DIGITS),
    later("Blocks"): names.BLOCKS,
}
_CUT = "cut"
_USES = {
    names.BOARD: later("Over the whole board"),
    "covered": later("In every covered cell"),
    "flag": later("As the flag"),
    _CUT: later("Cut into tiles"),
}


def _cut_up(sheet: File, side: int | None) -> tuple[int, list[File]]:
    side = side or tile_size(sheet) or 32
    return side, cut(sheet, side)


class SkinEditor(Dialog):
    def __init__(
        self,
        parent: tk.Misc,
        services: Services,
        source: Source | None,
        draft: Draft,
        title: str,
        saved: Callable[[SkinEntry], object],
    ) -> None:
        """`source` is None for a bundled skin. `title` is empty for a skin that is being added.

        A skin that cannot be changed where it lies is saved as a copy.
        """
        super().__init__(services.theme, parent)
        self._services, self._source, self._saved = services, source, saved
        self._before = draft if title and is_editable(draft, services.home) else None
        self.draft = draft
        self.trial: Trial | None = None
        if title and not self._before:
            title = free_name(_("My {skin}", skin=title), services.home)
        self._first_name = title or suggested_name(draft, services.home)
        self._typed_name = StringVar(self, self._first_name)
        self._page = _PHOTOGRAPH if names.BOARD in draft.files else _CELLS
        self._pictures = list(source.pictures) if source else []
        self._pieces: list[File] = []
        self._side = 0
        self._problem = ""
        self._worker = Worker(self, self._refused)
        self._trying, self._cutting = LatestOnly(self._worker), LatestOnly(self._worker)
        self._is_saving = False

    def build(self, body: ttk.Frame) -> None:
        px, theme = self.theme.px, self.theme
        self.title(_("Edit Skin") if self._before else _("Add Skin"))
        self.board = SceneView(theme, body)
        is_tight = self.board.is_tight
        gap = px(4 if is_tight else 10)
        body["padding"] = px(8 if is_tight else self.padding)
        self._heading(body).grid(row=0, columnspan=2, sticky="we", pady=(0, gap))
        self.board.grid(row=1, rowspan=2, column=0, sticky="n", padx=(0, px(18)))
        pages = {page: _(page) for page in (*_PICTURE_PAGES, _COLOURS, _PHOTOGRAPH)}
        self._tabs = chips(theme, body, pages, self._page, self._turn_to)
        self._tabs.grid(row=1, column=1, sticky="w", pady=(0, gap))
        self.pictures = PicturePage(
            theme, body, is_tight, self._show, self._give, self._ask_for_file, self._cut
        )
        self.colours = ColourPage(theme, body, self._set_values)
        self.crop = CropPage(theme, body, is_tight, self._set_values)
        for page in (self.pictures, self.colours, self.crop):
            page.grid(row=2, column=1, sticky="nsew")
        # The window keeps the size of the largest page, whichever one is shown.
        body.update_idletasks()
        body.rowconfigure(2, weight=1, minsize=self.pictures.winfo_reqheight())
        body.columnconfigure(1, minsize=self.pictures.winfo_reqwidth())
        width = self.board.winfo_reqwidth() + self.pictures.winfo_reqwidth()
        self.note = ttk.Label(body, wraplength=width)
        self.note.grid(row=3, columnspan=2, sticky="w")
        body.rowconfigure(3, minsize=(1 if is_tight else 2) * theme.line_height() + px(6))
        naming = ttk.Frame(body)
        ttk.Label(naming, text=_("Name")).pack(side="left", padx=(0, px(8)))
        self.first_focus = self.entry = ttk.Entry(naming, textvariable=self._typed_name)
        self.entry.pack(fill="x")
        self.entry.selection_range(0, "end")
        self.entry.icursor("end")
        naming.grid(row=4, column=0, sticky="we", padx=(0, px(18)))
        verb = _("Save") if self._before else _("Add Skin")
        row = self.buttons(body, (_("Cancel"), self.close), (verb, self.accept))
        row.grid(row=4, column=1, sticky="we")
        by_hand = ttk.Button(row, text=_("Save and Open Folder"), command=lambda: self.accept(True))
        by_hand.grid(row=0, column=0, sticky="w")
        self._save_buttons = [row.grid_slaves(column=2)[0], by_hand]
        self._start(self.draft)

    def _heading(self, body: ttk.Frame) -> ttk.Frame:
        """The heading names the source, beside its sets or the uses of its single picture."""
        row, source, px = ttk.Frame(body), self._source, self.theme.px
        title = source.path.name if source else self._first_name
        ttk.Label(row, text=excerpt(title, 24), style="Heading.TLabel").pack(side="left")
        uses = {role: _(text) for role, text in _USES.items()}
        self._uses = chips(self.theme, row, uses, "", self._use_as)
        if source and (chosen := self.draft.chosen):
            self.sets = Chooser(row, partial(self._choose_set, source), 34)
            self.sets.show(source.sets, lambda each: printable(source.name_of(each)), chosen)
            self.sets.pack(side="right")
            text = _("It holds {count} sets:", count=len(source.sets))
            ttk.Label(row, text=text).pack(side="right", padx=px(8))
        elif source and len(source.files) == 1 == len(source.pictures) and not self._before:
            self._uses.pack(side="right")
        return row

    # The player's changes

    def _start(self, draft: Draft) -> None:
        """Begin again with another draft, whose derived pictures go into the tray."""
        if not draft.uncut:
            self._cutting.drop()
            self._pieces = [file for file in draft.files.values() if file.is_derived]
        elif draft is not self.draft or not self._pieces:
            self._pieces = []
            self._cutting.ask(partial(_cut_up, draft.uncut, None), self._was_cut)
        self._change(draft)

    def _change(self, draft: Draft) -> None:
        self.draft, self._problem = draft, ""
        job = partial(Trial, draft, self._services.home, self.board.cell, self.theme.px(THUMBNAIL))
        self._trying.ask(job, self._tried)
        self._show()

    def _choose_set(self, source: Source, found: PictureSet) -> None:
        def proposed(draft: Draft) -> None:
            if self._typed_name.get() == self._first_name:
                self._first_name = suggested_name(draft, self._services.home)
                self._typed_name.set(self._first_name)
            self._start(draft)

        self._worker.submit(partial(source.propose, found), proposed)

    def _use_as(self, use: str) -> None:
        path, picture = self.draft.path, self._pictures[0]
        to_cut = Draft(path, uncut=picture, guesses_base=True)
        self._start(to_cut if use == _CUT else Draft(path, {use: picture}).fitted())

    def _cut(self, side: int) -> None:
        if self.draft.uncut and side != self._side:
            self._side = side
            self._cutting.ask(partial(_cut_up, self.draft.uncut, side), self._was_cut)

    def _was_cut(self, result: tuple[int, list[File]]) -> None:
        self._side, self._pieces = result
        kept = {role: file for role, file in self.draft.files.items() if not file.is_derived}
        self.pictures.role.set("covered")
        self._change(replace(self.draft, files=kept))

    def _give(self, file: File | None) -> None:
        role, roles = self.pictures.role.get(), _PICTURE_PAGES[self._page]
        draft = self.draft.with_picture(role, file)
        if draft.uncut and file:
            later_ones = roles[roles.index(role) :]
            missing = (each for each in later_ones if each not in (*draft.files, names.BOARD))
            self.pictures.role.set(next(missing, role))
        self._change(draft)

    def _ask_for_file(self) -> None:
        role, kinds = self.pictures.role.get(), [(_("Pictures"), names.OFFERED_SUFFIXES)]
        path = ask_path(self._services, self, "open", role_name(role), kinds)
        if path and self.winfo_exists():
            self._pictures.append(file_at(path))
            self._give(self._pictures[-1])

    def _set_values(self, settings: Settings) -> None:
        self._change(self.draft.with_settings(**settings))

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._show()

    # Showing

    def _tried(self, trial: Trial) -> None:
        self.trial = trial
        self.board.show(trial.scene)
        self._show()

    def _refused(self, error: SweeperError) -> None:
        self._problem, self._is_saving = explain(error), False
        self._show()

    def _show(self) -> None:
        trial, draft = self.trial, self.draft
        has_photo = names.BOARD in (trial.skin.extras if trial else draft.files)
        self._tabs.winfo_children()[-1]["state"] = "normal" if has_photo else "disabled"
        if self._page == _PHOTOGRAPH and not has_photo:
            self._page = _CELLS
        mark_chip(self._tabs, self._page)
        mark_chip(self._uses, _CUT if draft.uncut else " ".join(draft.files))
        shown = {_COLOURS: self.colours, _PHOTOGRAPH: self.crop}.get(self._page, self.pictures)
        for page in (self.pictures, self.colours, self.crop):
            (page.grid if page is shown else page.grid_remove)()
        if self._page in _PICTURE_PAGES:
            replaced = {file.name for file in self._pieces}
            choices = self._pieces + [f for f in self._pictures if f.name not in replaced]
            self.pictures.tray.show(choices)
            self.pictures.show(_PICTURE_PAGES[self._page], draft, trial, self._side)
        elif trial and trial.draft is draft:
            self.colours.show(trial)
            if has_photo:
                self.crop.show(trial.skin.picture(names.BOARD), trial.skin.crop)
        for button in self._save_buttons:
            button["state"] = "normal" if draft.files or draft.settings else "disabled"
        style = "Error.TLabel" if self._problem else "Muted.TLabel"
        self.note.configure(text=printable(self._problem or self._advice()), style=style)

    def _advice(self) -> str:
        draft, trial = self.draft, self.trial
        if self._page == _PHOTOGRAPH:
            return _("Drag to choose the part that shows. The wide frame is an expert board.")
        if self._page == _COLOURS:
            given = trial and trial.skin.manifest.colours.get("accent")
            if trial and given and given != trial.skin.palette.accent:
                return _("The colour was shifted a little, so that text in it can be read.")
            return _("Click a colour, or type one such as #3366cc or gold.")
        if draft.uncut:
            return _(
                "This is a sheet of tiles. Check the tile size, then click the pieces in turn."
            )
        used = {file.name for file in draft.files.values()}
        unused = {name: why for name, why in draft.left_out.items() if name not in used}
        if len(unused) == 1:
            ((name, why),) = unused.items()
            return _("{file} was left out. {cause}", file=excerpt(name), cause=explain(why))
        if unused:
            files = excerpt(", ".join(unused), 80)
            return _("These did not look right, and were left out: {files}", files=files)
        if not (draft.files or draft.settings):
            return _("No file's name says what it shows. Choose a role, then click its picture.")
        return _("To change a picture, choose it above and then give it another.")

    # Saving

    def accept(self, opens_folder: bool = False) -> None:
        draft, before, home = self.draft, self._before, self._services.home
        name = self._typed_name.get().strip()
        is_renamed = name != self._first_name

        def write() -> SkinEntry:
            if before:
                entry = save_draft(before, draft, name if is_renamed else None, home)
            else:
                # A name in skin.toml is the one that the gallery shows, so it follows the player's.
                has_title = manifest_of(draft.files).name
                titled = draft.with_settings(name=name) if has_title and is_renamed else draft
                entry = add_draft(titled, name, home, whole=opens_folder)
            # The window would otherwise stand still while it decodes the skin.
            load_skin(entry.name, home).prepare()
            return entry

        def written(entry: SkinEntry) -> None:
            if self.winfo_exists():
                self.close()
            self._saved(entry)
            if opens_folder:
                with contextlib.suppress(OSError):  # The gallery's note says where it is.
                    host.open_folder(entry.path)

        def failed(error: SweeperError) -> None:
            (self._refused if self.winfo_exists() else self._services.notices.refused)(error)

        if (draft.files or draft.settings) and not self._is_saving:
            self._is_saving = True
            # This worker outlives the window, so a skin that was renamed is never left unused.
            self._services.disk.submit(write, written, failed)
