"""In the gallery, the player chooses, adds, edits, exports and removes skins."""

import contextlib
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import Literal

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.i18n import _, explain, locale_name
from sweeper.skins import names
from sweeper.skins.find import SkinEntry, is_installed, list_skins, locate, short_name
from sweeper.skins.importer import ChoiceNeededError, Draft, Source, folder_of_tile, read_source
from sweeper.skins.library import open_skin
from sweeper.skins.manage import export_skin, free_name, is_editable, remove_skin, suggested_name
from sweeper.skins.preview import scene
from sweeper.skins.sprites import stamp
from sweeper.ui.kit import Dialog, LatestOnly, Timer, Worker, confirm
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services
from sweeper.ui.skins.cards import Look, SkinCards
from sweeper.ui.skins.editor import PICTURE_SUFFIXES, SkinEditor
from sweeper.ui.skins.widgets import SceneView, scene_cell

_LOOK_EVERY_MS = 1000


def _proposed(source: Source) -> tuple[Source, Draft]:
    return source, source.propose(source.obvious or source.sets[0])


def _read_to_add(chosen: Path, home: Path) -> tuple[Source, Draft]:
    path = locate(str(chosen), home)
    if (folder := folder_of_tile(path)) != path:
        with contextlib.suppress(SweeperError):
            return _proposed(read_source(folder, home).preferring(path.name))
    source = read_source(path, home)
    # With no picture to choose from, there is nothing to show but the refusal.
    return _proposed(source) if source.pictures else (source, source.draft())


class Gallery(Dialog):
    """A game in play is paused whenever this has the focus, as it may well hide the board."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services = services
        self._language = ""
        self._worker = Worker(self, self._refused)
        self._drawing = LatestOnly(self._worker)
        self._timer = Timer(self, self._refresh)
        services.navigator.pause()
        self.bind("<FocusIn>", lambda _event: services.navigator.pause(), add=True)

    def rebuild(self) -> None:
        if self._language != locale_name():
            super().rebuild()
        else:
            # Choosing a skin must neither flicker nor lose the place in the list.
            self.configure(background=self.theme.palette.window)
            self._refresh()

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self._language = locale_name()
        self.title(_("Skin Gallery"))
        self.cards = SkinCards(
            self.theme, self.services.home, body, self._choose, self.ask_for_file
        )
        bar = ttk.Scrollbar(body, command=self.cards.scroll, takefocus=False)
        self.cards.configure(yscrollcommand=bar.set)
        self.cards.grid(row=0, column=0, sticky="n")
        bar.grid(row=0, column=1, sticky="ns")
        self._side_panel(body).grid(row=0, column=2, sticky="n", padx=(px(14), 0))
        self.note = ttk.Label(body, wraplength=self.cards.winfo_reqwidth() + px(300))
        self.note.grid(row=1, columnspan=3, sticky="w", padx=px(6))
        body.rowconfigure(1, minsize=2 * self.theme.line_height() + px(4))
        row = ttk.Frame(body)
        add = ttk.Button(
            row, text=_("Add Skin…"), command=self.ask_for_file, style="Accent.TButton"
        )
        add.pack(side="left")
        ttk.Button(row, text=_("Close"), command=self.close).pack(side="right")
        row.grid(row=2, columnspan=3, sticky="we", padx=(px(6), 0))
        self._say(_("Choose a skin, and the game changes at once."))
        self._refresh()
        self.first_focus = self.cards

    def _side_panel(self, body: ttk.Frame) -> ttk.Frame:
        """It shows the chosen skin on a board, above the buttons that manage it."""
        panel, px = ttk.Frame(body), self.theme.px
        self._cell = scene_cell(self.theme, self)
        self._shown: object = None
        self.board = SceneView(panel, self._cell)
        self.board.grid(columnspan=3, pady=(px(6), px(10)))
        actions = {_("Edit…"): self._edit, _("Export…"): self._export, _("Remove…"): self._remove}
        self._buttons = []
        for column, (text, action) in enumerate(actions.items()):
            self._buttons.append(ttk.Button(panel, text=text, command=action))
            self._buttons[-1].grid(row=1, column=column, sticky="we", padx=(column and px(4), 0))
            panel.columnconfigure(column, weight=1, uniform="buttons")
        return panel

    def _refresh(self) -> None:
        """Follow the skins folder, so that what is dropped into it appears."""
        self._timer.start(_LOOK_EVERY_MS)
        skins, in_use = list_skins(self.services.home), None
        with contextlib.suppress(SweeperError):
            in_use = locate(self.services.skin.name, self.services.home)
        if in_use and all(skin.path != in_use for skin in skins):
            skins.append(SkinEntry(str(in_use), in_use, False))
        self.cards.show(skins, in_use)
        self._skin = skin = skins[self.cards.cursor]
        home = self.services.home
        state = (skin.path, stamp(str(skin.path), home), self.theme.palette, in_use)
        if state != self._shown:
            self._shown = state
            self.board.configure(background=self.theme.palette.window)
            # The chosen skin is in use unless it is broken.
            works = skin.path == in_use
            possible = (works, works, is_installed(skin.path, home))
            for button, is_possible in zip(self._buttons, possible, strict=True):
                button["state"] = "normal" if is_possible else "disabled"
            self._drawing.ask(
                lambda: scene(open_skin(skin.path, home), self._cell),
                self.board.show,
                lambda _error: self.board.delete("all"),
            )

    def _say(self, text: str, style: str = "Muted.TLabel") -> None:
        # A skin may finish being saved after the gallery has been closed.
        if self.winfo_exists():
            self.note.configure(text=printable(text), style=style)
            self._timer.start(0)

    def _refused(self, error: SweeperError) -> None:
        self._say(explain(error), "Error.TLabel")

    def _use(self, skin: SkinEntry) -> bool:
        try:
            self.services.skin.choose(skin.name)
        except SweeperError as error:
            self._refused(error)
            return False
        return True

    def _choose(self, skin: SkinEntry) -> None:
        look, title = self.cards.looks.get(skin.path), excerpt(self.cards.title_of(skin))
        if isinstance(look, ChoiceNeededError):
            self.add(skin.path)
        elif self._use(skin):
            if isinstance(look, Look) and look.author and not skin.bundled:
                self._say(_("{skin}, by {author}", skin=title, author=excerpt(look.author)))
            else:
                self._say(_("{skin} is in use.", skin=title))

    def ask_for_file(self, purpose: Literal["open", "folder"] = "open") -> None:
        kinds = [(_("Pictures, skin sheets and zips"), (*PICTURE_SUFFIXES, ".zip", ".toml"))]
        self.add(ask_path(self.services, self, purpose, _("Add Skin"), kinds))

    def add(self, path: Path | None) -> None:
        if not self.winfo_exists():
            return
        if path is None:
            self._take_focus_back()
        else:
            home = self.services.home
            self._say(_("Reading {name}…", name=path.name))
            self._worker.submit(partial(_read_to_add, path, home), self._add)

    def _add(self, read: tuple[Source, Draft]) -> None:
        self._open_editor(*read, suggested_name(read[1], self.services.home))

    def _edit(self) -> None:
        skin, home, title = self._skin, self.services.home, self.cards.title_of(self._skin)
        copy_name = free_name(_("My {skin}", skin=title), home)

        def edit(read: tuple[Source, Draft]) -> None:
            in_place = is_editable(read[1], home)
            self._open_editor(*read, title if in_place else copy_name, in_place)

        if skin.bundled:
            # The copy needs a path other than that of its base, or they would form a loop.
            draft = Draft(skin.path / names.MANIFEST, settings={"base": skin.path.name})
            self._open_editor(None, draft, copy_name)
        else:
            self._worker.submit(lambda: _proposed(read_source(skin.path, home)), edit)

    def _open_editor(
        self, source: Source | None, draft: Draft, name: str, in_place: bool = False
    ) -> None:
        self._say("")
        editor = SkinEditor(
            self.services, self, source, draft, name, self._saved, in_place=in_place
        )
        editor.present(modal=True)

    def _saved(self, skin: SkinEntry) -> None:
        if self._use(skin) and self.winfo_exists():
            self._take_focus_back()
            self._say(
                _("{skin} is in use. Its files are in {folder}", skin=skin.name, folder=skin.path)
            )

    def _export(self) -> None:
        path, kinds = self._skin.path, [(_("Zip files"), (".zip",))]
        out = ask_path(
            self.services, self, "save", _("Export Skin"), kinds, f"{short_name(path)}.zip"
        )
        if out and self.winfo_exists():
            job = partial(export_skin, path, out, self.services.home)
            text = _("Saved as {file}. Anyone can add it with Add Skin.", file=out)
            self._worker.submit(job, lambda _none: self._say(text))

    def _remove(self) -> None:
        services, path = self.services, self._skin.path
        title, in_use = excerpt(self.cards.title_of(self._skin)), path == self.cards.in_use

        def remove() -> None:
            # This is quick, and on a worker the game could meanwhile find its skin gone.
            try:
                remove_skin(path, services.home)
            except SweeperError as error:
                self._refused(error)
                return
            if in_use:
                services.skin.follow_system()
            self._say(_("{skin} was removed.", skin=title))

        text = _("{path} will be deleted. This cannot be undone.", path=path)
        confirm(self.theme, self, _("Remove {skin}?", skin=title), text, _("Remove"), remove)

    def _take_focus_back(self) -> None:
        """A window manager may give the focus to the main window when a dialog has gone."""
        self.cards.focus_set()
        Timer(self, self.raise_again).start(100)
