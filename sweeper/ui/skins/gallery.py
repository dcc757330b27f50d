"""In the gallery, the player chooses, adds, edits, exports and removes skins."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import Literal, NamedTuple

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.i18n import _, explain, later, locale_name
from sweeper.skins import names
from sweeper.skins.find import SkinEntry, is_installed, list_skins, locate, short_name
from sweeper.skins.importer.source import (
    ChoiceNeededError,
    Draft,
    Source,
    folder_of_tile,
    read_source,
)
from sweeper.skins.library import open_skin
from sweeper.skins.manage import export_skin, remove_skin
from sweeper.skins.palette import mix
from sweeper.skins.preview import glimpse, glimpse_size, scene
from sweeper.skins.sprites import Bitmap, as_bitmap, stamp
from sweeper.text.skins import skin_name
from sweeper.ui.kit import Dialog, LatestOnly, Theme, Timer, Worker, confirm, rounded_box, sizing
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services
from sweeper.ui.skins.editor import SkinEditor
from sweeper.ui.skins.widgets import Grid, SceneView

_LOOK_EVERY_MS = 1000
_INVITATIONS: tuple[tuple[Literal["open", "folder"], str], ...] = (
    ("open", later("Add a photo, a sheet or a zip")),
    ("folder", later("Add a folder of tiles")),
)


class Look(NamedTuple):
    title: str
    author: str
    ground: str
    bitmap: Bitmap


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
        room = sizing.room(theme, parent)
        # At most three rows of three cards are in view.
        view = min(3 * width, room[0] - px(400)), min(3 * height, room[1] - px(120))
        super().__init__(theme, parent, (width, height), px(6), view)
        self._home, self._choose, self._add = home, choose, add
        self.skins: list[SkinEntry] = []
        self.in_use: Path | None = None
        self.looks: dict[Path, Look | SweeperError] = {}
        self._stamps: dict[Path, str] = {}

    def show(self, skins: list[SkinEntry], in_use: Path | None) -> None:
        """Also call this now and then: it notices skins whose files have changed."""
        paths, has_changed = [skin.path for skin in skins], in_use != self.in_use
        pointed = self.skins[self.cursor].path if self.skins and not has_changed else in_use
        self.skins, self.in_use = skins, in_use
        self.configure(background=self.theme.palette.window)
        self.cursor = paths.index(pointed) if pointed in paths else 0
        self.set_count(len(skins) + len(_INVITATIONS))
        if has_changed:
            super().go_to(self.cursor)
        for path in paths[self.in_view().start : self.in_view().stop]:
            if self._stamps.get(path) != stamp(str(path), self._home):
                self._stamps.pop(path, None)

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

    def _look_at(self, path: Path) -> None:
        def look() -> Look:
            skin = open_skin(path, self._home).checked()
            bitmap = as_bitmap(glimpse(skin, self._cell))
            return Look(skin.title, skin.manifest.author, skin.palette.window, bitmap)

        def seen(look: Look | SweeperError) -> None:
            self.looks[path] = look
            self.draw()

        self._stamps[path] = stamp(str(path), self._home)
        self._worker.submit(look, seen, seen)

    def draw_place(self, index: int) -> None:
        (self._draw_card if index < len(self.skins) else self._draw_invitation)(index)

    def _draw_card(self, index: int) -> None:
        theme, skin = self.theme, self.skins[index]
        palette, px, radius = theme.palette, theme.px, theme.px(10)
        left, top, right, bottom = box = self.box(index)
        look, in_use = self.looks.get(skin.path), skin.path == self.in_use
        # Cards are made one at a time, so that a fast scroll leaves no queue of hidden ones.
        if skin.path not in self._stamps and not self._worker.pending:
            self._look_at(skin.path)
        line = bottom - self._caption
        rounded_box(self, box, radius, fill=palette.accent if in_use else palette.panel)
        ground = look.ground if isinstance(look, Look) else mix(palette.panel, palette.window, 0.5)
        rounded_box(self, (left, top, right, line), radius, fill=ground)
        self.create_rectangle(left, line - radius, right, line, fill=ground, width=0)
        edge = palette.accent if in_use else palette.border
        rounded_box(self, box, radius, fill="", outline=edge, width=px(2 if in_use else 1))
        middle, room = ((left + right) // 2, (top + line) // 2), right - left - 2 * self._padding
        if isinstance(look, Look):
            self.draw_bitmap(middle, look.bitmap)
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


def _read_to_add(chosen: Path, home: Path) -> tuple[Source, Draft]:
    path = locate(str(chosen), home)
    if (folder := folder_of_tile(path)) != path:
        with contextlib.suppress(SweeperError):
            source = read_source(folder, home)
            return source, source.propose(source.set_holding(path.name))
    return _read(path, home)


def _read(path: Path, home: Path) -> tuple[Source, Draft]:
    source = read_source(path, home)
    # With no picture to choose from, there is nothing to show but the refusal.
    return source, source.propose() if source.pictures else source.draft()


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
        skin = self.services.skin.scaled
        self._drawing.ask(lambda: scene(skin.renderer.skin, self.board.cell), self.board.show)

    def build(self, body: ttk.Frame) -> None:
        px, home = self.theme.px, self.services.home
        self._language = locale_name()
        self.title(_("Skin Gallery"))
        self.cards = SkinCards(self.theme, home, body, self._choose, self.ask_for_file)
        self.cards.grid(row=0, column=0, sticky="n")
        self.cards.bar.grid(row=0, column=1, sticky="ns")
        panel = ttk.Frame(body)
        panel.grid(row=0, column=2, sticky="n", padx=(px(14), 0))
        self.board = SceneView(self.theme, panel)
        self.board.grid(columnspan=3, pady=(px(6), px(10)))
        actions = {_("Edit…"): self._edit, _("Export…"): self._export, _("Remove…"): self._remove}
        self._buttons = [ttk.Button(panel, text=text, command=actions[text]) for text in actions]
        for column, button in enumerate(self._buttons):
            button.grid(row=1, column=column, sticky="we", padx=(column and px(4), 0))
            panel.columnconfigure(column, weight=1, uniform="buttons")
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
        self.first_focus = self.cards

    def _refresh(self) -> None:
        """Follow the skins folder, so that what is dropped into it appears."""
        self._timer.start(_LOOK_EVERY_MS)
        skins, in_use = list_skins(self.services.home), self.services.skin.scaled.path
        if all(skin.path != in_use for skin in skins) and in_use.exists():
            skins.append(SkinEntry(str(in_use), in_use, False))
        self.cards.show(skins, in_use)
        self._skin = skins[self.cards.cursor]
        # The chosen skin is in use unless it is broken.
        works, is_own = self._skin.path == in_use, is_installed(self._skin.path, self.services.home)
        for button, is_possible in zip(self._buttons, (works, works, is_own), strict=True):
            button.state(["!disabled" if is_possible else "disabled"])

    def _say(self, text: str, style: str = "Muted.TLabel") -> None:
        # A skin may finish being saved after the gallery has been closed.
        if self.winfo_exists():
            self.note.configure(text=printable(text), style=style)
            self._timer.start(0)

    def _refused(self, error: SweeperError) -> None:
        self._say(explain(error), "Error.TLabel")

    def _attempt(self, change: Callable[[], object], text: str) -> None:
        try:
            change()
            self._say(text)
        except SweeperError as error:
            self._refused(error)

    def _choose(self, skin: SkinEntry) -> None:
        look, title = self.cards.looks.get(skin.path), excerpt(self.cards.title_of(skin))
        text = _("{skin} is in use.", skin=title)
        if isinstance(look, Look) and look.author and not skin.bundled:
            text = _("{skin}, by {author}", skin=title, author=excerpt(look.author))
        if isinstance(look, ChoiceNeededError):
            self.add(skin.path)
        else:
            self._attempt(partial(self.services.skin.choose, skin.name), text)

    def ask_for_file(self, purpose: Literal["open", "folder"] = "open") -> None:
        kinds = [(_("Pictures, skin sheets and zips"), (*names.OFFERED_SUFFIXES, ".zip", ".toml"))]
        self.add(ask_path(self.services, self, purpose, _("Add Skin"), kinds))

    def add(self, path: Path | None) -> None:
        if path and self.winfo_exists():
            self._say(_("Reading {name}…", name=path.name))
            self._worker.submit(partial(_read_to_add, path, self.services.home), self._open_editor)
        else:
            self._take_focus_back()

    def _edit(self) -> None:
        path, home, title = self._skin.path, self.services.home, self.cards.title_of(self._skin)
        if self._skin.bundled:
            # The copy needs a path other than that of its base, or they would form a loop.
            draft = Draft(path / names.MANIFEST, settings={"base": path.name})
            self._open_editor((None, draft), title)
        else:
            self._worker.submit(partial(_read, path, home), partial(self._open_editor, title=title))

    def _open_editor(self, read: tuple[Source | None, Draft], title: str = "") -> None:
        self._say("")
        SkinEditor(self, self.services, *read, title, self._saved).present(modal=True)

    def _saved(self, skin: SkinEntry) -> None:
        self._take_focus_back()
        text = _("{skin} is in use. Its files are in {folder}", skin=skin.name, folder=skin.path)
        self._attempt(partial(self.services.skin.choose, skin.name), text)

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
            remove_skin(path, services.home)
            if in_use:
                services.skin.follow_system()

        attempt = partial(self._attempt, remove, _("{skin} was removed.", skin=title))
        text = _("{path} will be deleted. This cannot be undone.", path=path)
        confirm(self.theme, self, _("Remove {skin}?", skin=title), text, _("Remove"), attempt)

    def _take_focus_back(self) -> None:
        """A window manager may give the focus to the main window when a dialog has gone."""
        if self.winfo_exists():
            self.cards.focus_set()
            Timer(self, self.raise_again).start(100)
