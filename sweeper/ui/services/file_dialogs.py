"""Asking for a file or a folder. On X11 the dialogs are Tk's own, and get the skin's colours."""

import time
import tkinter as tk
from collections.abc import Sequence
from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING, Literal

from sweeper.i18n import _

if TYPE_CHECKING:
    from sweeper.ui.main_window import App

_TK_LOCALES = {"en": "en", "zh": "zh_cn"}
_SPEAK = """locale {
    ::msgcat::mclocale $locale
    ::msgcat::mcload [file join $::tk_library msgs]
}"""
# The list of files has no options: it is small and white, and Tk writes in it in black. This
# reaches inside, so on a Tk that is built otherwise it fails, and the list stays as it was.
_DRESS_LIST = """{dialog paper ink width height} {
    set files $dialog.contents.icons.cHull.canvas
    $files configure -background $paper -width $width -height $height
    set write [list apply {{files ink} {
        foreach item [$files find all] {
            if {[$files type $item] eq "text" && [$files itemcget $item -fill] eq "black"} {
                $files itemconfigure $item -fill $ink
            }
        }
    }} $files $ink]
    foreach method {Arrange DrawSelection} {
        oo::objdefine $dialog.contents.icons method $method {} "next; $write"
    }
}"""


def suggested_name(game: str, extension: str) -> str:
    return f"{game}-{time.strftime('%Y-%m-%d-%H%M%S')}{extension}"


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
        _dress_tks_dialog(app, parent, purpose == "folder")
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


def _dress_tks_dialog(app: "App", parent: tk.Misc, folders: bool) -> None:
    app.theme.use_ttk()
    palette, px, call = app.theme.palette, app.theme.px, app.root.tk.call
    dialog = f"{str(parent).rstrip('.')}.__tk_{'choosedir' if folders else 'filedialog'}"
    # Tk keeps its dialogs for next time, with the colours and words that they were built with.
    call("destroy", dialog)
    for kind in ("TkFDialog", "TkChooseDir"):
        app.root.option_add(f"*{kind}*Menu.background", palette.panel)
        app.root.option_add(f"*{kind}*Menu.foreground", palette.text)
    call("catch", ("tk_getOpenFile", "-no-such-option"))  # Loads the dialog's code.
    call("set", "::tk::dialog::file::showHiddenVar", 0)
    call("set", "::tk::dialog::file::showHiddenBtn", 1)
    call("catch", ("apply", _SPEAK, _TK_LOCALES[app.language]))
    # The dialog exists by the next idle moment, and is not yet on the screen.
    look = (dialog, palette.panel, palette.text, px(560), px(260))
    call("after", "idle", ("catch", ("apply", _DRESS_LIST, *look)))
