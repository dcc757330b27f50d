"""The skin gallery: choose a skin by its looks, add one, or start one's own."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.i18n import _, explain, locale_name
from sweeper.platforms import host
from sweeper.skins import names
from sweeper.skins.check import Report
from sweeper.skins.find import SkinEntry, list_skins, locate, skins_folder
from sweeper.skins.install import add_skin, free_name, new_skin
from sweeper.ui.dialogs.skin_cards import Look, SkinCards
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services

_LOOK_EVERY_MS = 1000


class Gallery(Dialog):
    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services = services
        self._language = ""
        self._worker = Worker(self, self._refused)
        self._timer = Timer(self, self._refresh)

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
            self.theme, self.services.home, body, self._choose, self._ask_for_file
        )
        bar = ttk.Scrollbar(body, command=self.cards.scroll, takefocus=False)
        self.cards.configure(yscrollcommand=bar.set)
        self.cards.grid(row=0, column=0)
        bar.grid(row=0, column=1, sticky="ns")
        width = self.cards.winfo_reqwidth() - px(12)
        self.note = ttk.Label(body, wraplength=width)
        self.note.grid(row=1, column=0, sticky="w", padx=px(6))
        body.rowconfigure(1, minsize=2 * self.theme.line_height() + px(16))
        self._button_rows(body, width).grid(row=2, columnspan=2, sticky="we", padx=(px(6), 0))
        self._say(_("Choose a skin, and the game changes at once."))
        self._refresh()
        self.first_focus = self.cards

    def _button_rows(self, body: ttk.Frame, width: int) -> ttk.Frame:
        """One row, or two where the words are long or the screen is narrow."""
        frame, gap = ttk.Frame(body), self.theme.px(6)
        buttons = [
            ttk.Button(frame, text=text, command=action)
            for text, action in (
                (_("Add Skin…"), self._ask_for_file),
                (_("Add Folder…"), self._ask_for_folder),
                (_("New Skin From This One…"), self._ask_for_name),
                (_("Open Skins Folder"), lambda: self._open(skins_folder(self.services.home))),
            )
        ]
        buttons[0].configure(style="Accent.TButton")
        across = 4 if sum(button.winfo_reqwidth() + gap for button in buttons) <= width else 2
        for index, button in enumerate(buttons):
            row, column = divmod(index, across)
            button.grid(row=row, column=column, sticky="we", padx=(0, gap), pady=(row * gap, 0))
            frame.columnconfigure(column, weight=1)
        return frame

    def _refresh(self) -> None:
        """Follow the skins folder, so that what is dropped into it appears."""
        self._timer.start(_LOOK_EVERY_MS)
        skins, in_use = list_skins(self.services.home), None
        with contextlib.suppress(SweeperError):
            in_use = locate(self.services.skin.name, self.services.home)
        if in_use and all(skin.path != in_use for skin in skins):
            skins.append(SkinEntry(str(in_use), in_use, False))
        self.cards.show(skins, in_use)

    def _say(self, text: str, style: str = "Muted.TLabel") -> None:
        self.note.configure(text=printable(text), style=style)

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
        if self._use(skin):
            look, title = self.cards.looks.get(skin.path), excerpt(self.cards.title_of(skin))
            if isinstance(look, Look) and look.author and not skin.bundled:
                self._say(_("{skin}, by {author}", skin=title, author=excerpt(look.author)))
            else:
                self._say(_("{skin} is in use.", skin=title))

    def _ask_for_file(self) -> None:
        kinds = [(_("Pictures, skin sheets and zips"), (*names.PICTURE_SUFFIXES, ".zip", ".toml"))]
        self._add(ask_path(self.services, self, "open", _("Add Skin"), kinds))

    def _ask_for_folder(self) -> None:
        self._add(ask_path(self.services, self, "folder", _("Add a Skin Folder")))

    def _add(self, path: Path | None) -> None:
        if path and self.winfo_exists():
            home = self.services.home
            self._say(_("Adding {name}…", name=path.name))
            self._worker.submit(lambda: add_skin(locate(str(path), home), home), self._added)

    def _added(self, result: tuple[SkinEntry, Report]) -> None:
        skin, report = result
        if not self._use(skin):
            return
        self.cards.focus_set()
        slip = next((file for file in report.ignored_files if file.meant), None)
        if slip:
            text = _(
                "Added, but {file} was left out. Did you mean {meant}?",
                file=excerpt(slip.name),
                meant=slip.meant,
            )
        elif report.supplies == ["covered"]:
            text = _(
                "Your picture is on the covered cells. To use it as the flag, name it flag.png."
            )
        else:
            text = _("{skin} is in use.", skin=excerpt(report.skin.title))
        self._say(text)

    def _ask_for_name(self) -> None:
        original = self.cards.skins[self.cards.cursor]
        title = excerpt(self.cards.title_of(original))
        NewSkin(self.services, self, original.path, title, self._made).present(modal=True)

    def _made(self, skin: SkinEntry) -> None:
        if self._use(skin):
            self._say(
                _(
                    "Edit the files in {folder}, and the board follows as you save.",
                    folder=skin.path,
                )
            )
            with contextlib.suppress(OSError):  # The note already says where it is.
                host.open_folder(skin.path)

    def _open(self, folder: Path) -> None:
        self._say(_("Skins that you put in {folder} appear here.", folder=folder))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            host.open_folder(folder)
        except OSError:
            self._say(_("No file manager could open {folder}", folder=folder), "Error.TLabel")


class NewSkin(Dialog):
    """Asks what to call a copy of a skin, and makes it."""

    def __init__(
        self,
        services: Services,
        parent: tk.Misc,
        original: Path,
        title: str,
        made: Callable[[SkinEntry], object],
    ) -> None:
        super().__init__(services.theme, parent)
        self.services = services
        self._original = original
        self._title = title
        self._made = made
        self._worker = Worker(self, lambda error: self.problem.configure(text=explain(error)))
        self.entry: ttk.Entry
        self._typed = free_name(_("My Skin"), services.home)

    def rebuild(self) -> None:
        if self.body.winfo_children():
            self._typed = self.entry.get()
        super().rebuild()

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("New Skin"))
        question = _("A name for your copy of {skin}", skin=self._title)
        ttk.Label(body, text=question, style="Bold.TLabel", wraplength=px(340)).pack(fill="x")
        self.entry = ttk.Entry(body, width=40)
        self.entry.insert(0, self._typed)
        self.entry.selection_range(0, "end")
        self.entry.pack(fill="x", pady=(px(8), px(4)))
        self.first_focus = self.entry
        self.problem = ttk.Label(body, style="Error.TLabel", wraplength=px(340))
        self.problem.pack(fill="x", pady=(0, px(4)))
        self.buttons(body, (_("Cancel"), self.close), (_("Make Skin"), self.accept)).pack(fill="x")

    def accept(self) -> None:
        if not self._worker.pending:
            job = partial(new_skin, self.entry.get(), self._original, self.services.home)
            self._worker.submit(job, self._finish)

    def _finish(self, skin: SkinEntry) -> None:
        self.close()
        self._made(skin)
