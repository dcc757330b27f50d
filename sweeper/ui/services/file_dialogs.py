"""Asking for a file, a folder or a colour. On X11, Tk's own dialogs get the skin's colours."""

import time
import tkinter as tk
from collections.abc import Sequence
from pathlib import Path
from tkinter import colorchooser, filedialog
from typing import Literal

from sweeper.i18n import _, locale_name
from sweeper.ui.kit.styles import use_ttk
from sweeper.ui.kit.theme import Theme
from sweeper.ui.services.services import Services

_SET_LOCALE = """locale {
    ::msgcat::mclocale $locale
    ::msgcat::mcload [file join $::tk_library msgs]
}"""


def suggested_name(game: str, extension: str) -> str:
    return f"{game}-{time.strftime('%Y-%m-%d-%H%M%S')}{extension}"


def ask_path(
    services: Services,
    parent: tk.Misc,
    purpose: Literal["open", "save", "folder"],
    title: str,
    kinds: Sequence[tuple[str, Sequence[str]]] = (),
    name: str = "",
) -> Path | None:
    """`kinds` are names with their extensions, such as ".sweep". The game pauses meanwhile."""
    services.navigator.pause()
    theme, settings = services.theme, services.settings
    if not theme.system.native_file_dialogs:
        _style_tks_dialog(theme, parent, purpose == "folder")
    folder = settings.folder or str(Path.home())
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
    settings.folder = str(Path(chosen).parent)
    return Path(chosen)


def ask_colour(services: Services, parent: tk.Misc, title: str, colour: str) -> str | None:
    """Colours are "#rrggbb"."""
    theme, window = services.theme, parent.winfo_toplevel()
    if not theme.system.native_file_dialogs:
        theme.root.tk.call("destroy", ".__tk__color")
        for option, value in (
            ("background", theme.palette.window),
            ("foreground", theme.palette.text),
        ):
            theme.root.option_add(f"*TkColorDialog*{option}", value)
            theme.root.option_add(f"*TkColorDialog.{option}", value)
        # The sliders' arrows are always black.
        theme.root.option_add("*TkColorDialog*Canvas.background", "#b0b0b0")
        theme.root.tk.call("catch", ("apply", _SET_LOCALE, locale_name().lower()))
    rgb, _name = colorchooser.askcolor(colour, parent=window, title=title)
    return "#" + bytes(rgb).hex() if rgb else None


def _style_tks_dialog(theme: Theme, parent: tk.Misc, folders: bool) -> None:
    use_ttk(theme)
    palette, call = theme.palette, theme.root.tk.call
    dialog = f"{str(parent).rstrip('.')}.__tk_{'choosedir' if folders else 'filedialog'}"
    # Tk keeps its dialogs for next time, with the colours and words that they were built with.
    call("destroy", dialog)
    for kind in ("TkFDialog", "TkChooseDir"):
        theme.root.option_add(f"*{kind}*Menu.background", palette.panel)
        theme.root.option_add(f"*{kind}*Menu.foreground", palette.text)
    call("catch", ("tk_getOpenFile", "-no-such-option"))  # Loads the dialog's code.
    call("set", "::tk::dialog::file::showHiddenVar", 0)
    call("set", "::tk::dialog::file::showHiddenBtn", 1)
    call("catch", ("apply", _SET_LOCALE, locale_name().lower()))
