"""Asking for a file or a folder. On X11 the dialogs are Tk's own, and get the skin's colours."""

import tkinter as tk
from collections.abc import Sequence
from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING, Literal

from sweeper.i18n import _

if TYPE_CHECKING:
    from sweeper.ui.app import App


def ask_path(
    app: "App",
    parent: tk.Misc,
    purpose: Literal["open", "save", "folder"],
    title: str,
    kinds: Sequence[tuple[str, Sequence[str]]] = (),
    name: str = "",
) -> Path | None:
    """`kinds` are names with their extensions, such as ".sweep". The game pauses meanwhile."""
    if app.screen:
        app.screen.pause()
    if app.system.windowing == "x11":
        _dress_tks_dialog(app, parent)
    folder = app.settings.get("folder", "") or str(Path.home())
    # X11 tells upper from lower case, and files from Windows come in both.
    types = [(kind, [*ends, *(end.upper() for end in ends)]) for kind, ends in kinds]
    if purpose == "folder":
        chosen = filedialog.askdirectory(
            parent=parent, title=title, initialdir=folder, mustexist=True
        )
    elif purpose == "open":
        types.append((_("All files"), ["*"]))
        chosen = filedialog.askopenfilename(
            parent=parent, title=title, initialdir=folder, filetypes=types
        )
    else:
        chosen = filedialog.asksaveasfilename(
            parent=parent,
            title=title,
            initialdir=folder,
            initialfile=name,
            filetypes=[(kind, list(ends)) for kind, ends in kinds],
            defaultextension=Path(name).suffix,
        )
    if not chosen:
        return None
    app.settings.set("folder", str(Path(chosen).parent))
    return Path(chosen)


def _dress_tks_dialog(app: "App", parent: tk.Misc) -> None:
    app.theme.use_ttk()
    palette, call = app.theme.palette, app.root.tk.call
    # Tk keeps its dialogs for next time, with the colours and words that they were built with.
    for name in ("__tk_filedialog", "__tk_choosedir"):
        call("destroy", f"{str(parent).rstrip('.')}.{name}")
    for dialog in ("TkFDialog", "TkChooseDir"):
        app.root.option_add(f"*{dialog}*Menu.background", palette.panel)
        app.root.option_add(f"*{dialog}*Menu.foreground", palette.text)
    call("catch", ("tk_getOpenFile", "-no-such-option"))  # Loads the dialog's code.
    call("set", "::tk::dialog::file::showHiddenVar", 0)
    call("set", "::tk::dialog::file::showHiddenBtn", 1)
