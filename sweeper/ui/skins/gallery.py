"""The skin gallery: choose a skin by its looks, or add one."""

import contextlib
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.i18n import _, explain, locale_name
from sweeper.platforms import host
from sweeper.skins import names
from sweeper.skins.draft import Draft, read_draft
from sweeper.skins.errors import SeveralSkinsError
from sweeper.skins.find import SkinEntry, list_skins, locate, skins_folder
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services
from sweeper.ui.skins.add_skin import AddSkin
from sweeper.ui.skins.cards import Look, SkinCards
from sweeper.ui.skins.details import SkinDetails

_LOOK_EVERY_MS = 1000


class Gallery(Dialog):
    """A game in play is paused whenever this has the focus, as it may well hide the board."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services = services
        self._language = ""
        self._worker = Worker(self, self._refused)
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
        self.details = SkinDetails(body, self.services, self._use, self._say)
        self.details.grid(row=0, column=2, sticky="n", padx=(px(14), 0))
        self.note = ttk.Label(body, wraplength=self.cards.winfo_reqwidth() + px(300))
        self.note.grid(row=1, columnspan=3, sticky="w", padx=px(6))
        body.rowconfigure(1, minsize=2 * self.theme.line_height() + px(4))
        self._button_row(body).grid(row=2, columnspan=3, sticky="we", padx=(px(6), 0))
        self._say(_("Choose a skin, and the game changes at once."))
        self._refresh()
        self.first_focus = self.cards

    def _button_row(self, body: ttk.Frame) -> ttk.Frame:
        row, folder = ttk.Frame(body), skins_folder(self.services.home)
        for text, action, style in (
            (_("Add Photo or Skin…"), self.ask_for_file, "Accent.TButton"),
            (_("Add Folder…"), self._ask_for_folder, "TButton"),
            (_("Open Skins Folder"), partial(self._open, folder), "TButton"),
        ):
            button = ttk.Button(row, text=text, command=action, style=style)
            button.pack(side="left", padx=(0, self.theme.px(6)))
        ttk.Button(row, text=_("Close"), command=self.close).pack(side="right")
        return row

    def _refresh(self) -> None:
        """Follow the skins folder, so that what is dropped into it appears."""
        self._timer.start(_LOOK_EVERY_MS)
        skins, in_use = list_skins(self.services.home), None
        with contextlib.suppress(SweeperError):
            in_use = locate(self.services.skin.name, self.services.home)
        if in_use and all(skin.path != in_use for skin in skins):
            skins.append(SkinEntry(str(in_use), in_use, False))
        self.cards.show(skins, in_use)
        pointed = skins[self.cards.cursor]
        self.details.show(pointed, self.cards.title_of(pointed), pointed.path == in_use)

    def _say(self, text: str, style: str = "Muted.TLabel") -> None:
        # A skin may finish being copied or renamed after the gallery has been closed.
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
        if isinstance(look, SeveralSkinsError):
            self.add(skin.path)
        elif self._use(skin):
            if isinstance(look, Look) and look.author and not skin.bundled:
                self._say(_("{skin}, by {author}", skin=title, author=excerpt(look.author)))
            else:
                self._say(_("{skin} is in use.", skin=title))

    def ask_for_file(self) -> None:
        kinds = [(_("Pictures, skin sheets and zips"), (*names.PICTURE_SUFFIXES, ".zip", ".toml"))]
        self.add(ask_path(self.services, self, "open", _("Add Skin"), kinds))

    def _ask_for_folder(self) -> None:
        self.add(ask_path(self.services, self, "folder", _("Add a Skin Folder")))

    def add(self, path: Path | None) -> None:
        if not self.winfo_exists():
            return
        if path is None:
            self._take_focus_back()
        else:
            home = self.services.home
            self._say(_("Reading {name}…", name=path.name))
            self._worker.submit(lambda: read_draft(locate(str(path), home)), self._offer)

    def _offer(self, draft: Draft) -> None:
        self._say("")
        AddSkin(self.services, self, draft, self._added).present(modal=True)

    def _added(self, skin: SkinEntry) -> None:
        if self._use(skin):
            self._take_focus_back()
            self._say(_("{skin} is in use.", skin=skin.name))

    def _take_focus_back(self) -> None:
        """A window manager may give the focus to the main window when a dialog has gone."""
        self.cards.focus_set()
        Timer(self, self.raise_again).start(100)

    def _open(self, folder: Path) -> None:
        self._say(_("Skins that you put in {folder} appear here.", folder=folder))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            host.open_folder(folder)
        except OSError:
            self._say(_("No file manager could open {folder}", folder=folder), "Error.TLabel")
