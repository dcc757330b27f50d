"""Asking for a file or a folder, in the desktop's own dialog wherever it has one."""

import os
import subprocess
import time
import tkinter as tk
from pathlib import Path
from tkinter import colorchooser, filedialog

from sweeper.i18n import _
from sweeper.platforms.windowing import FileKinds, FileRequest, Purpose
from sweeper.ui.kit.timers import Timer
from sweeper.ui.services.services import Services

_POLL_MS = 40
_CANCELLED = 1
"""The exit status of a file chooser that was closed without a choice."""


def suggested_name(game: str, extension: str) -> str:
    return f"{game}-{time.strftime('%Y-%m-%d-%H%M%S')}{extension}"


def ask_path(
    services: Services,
    parent: tk.Misc,
    purpose: Purpose,
    title: str,
    kinds: FileKinds = (),
    name: str = "",
) -> Path | None:
    """The game pauses meanwhile. `name` is the one that is proposed for a new file."""
    services.theme.root.event_generate("<<WindowOpens>>")
    settings = services.settings
    if purpose == "open":
        # Linux tells upper from lower case, and files from Windows come in both.
        kinds = [(kind, [*ends, *(end.upper() for end in ends)]) for kind, ends in kinds]
        kinds.append((_("All files"), ["*"]))
    folder = settings.folder if os.path.isdir(settings.folder) else str(Path.home())
    request = FileRequest(purpose, title, folder, name, kinds)
    window = parent.winfo_toplevel()
    chosen = _ask_desktop(services, window, request)
    if chosen is None:
        chosen = _ask_tk(window, request) or ""
    if not chosen:
        return None
    settings.folder = str(Path(chosen).parent)
    return Path(chosen)


def _ask_desktop(services: Services, window: tk.Misc, request: FileRequest) -> str | None:
    """The path, "" if the player cancelled, or None if the desktop has no program that works."""
    for command in services.theme.system.file_choosers(window.tk.call, str(window), request):
        chosen = _run_in_front(window, command)
        if chosen is None:
            continue
        if chosen and request.purpose == "save" and not Path(chosen).suffix:
            path = Path(chosen + Path(request.name).suffix)
            if path.exists() and path != Path(chosen):
                # The program has asked about replacing only the name as it was typed.
                again = request._replace(folder=str(path.parent), name=path.name)
                return _ask_desktop(services, window, again)
            return str(path)
        return chosen
    return None


def _run_in_front(window: tk.Misc, command: list[str]) -> str | None:
    """Run a file chooser. Our windows go on painting meanwhile, but take no clicks or keys."""
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    except OSError:
        return None
    call = window.tk.call
    grab, focus = call("grab", "current", window), call("focus", "-lastfor", window)
    # This unseen widget takes all input, and passes none on to its window.
    blocker = tk.Frame(window)
    blocker.bindtags((str(blocker),))
    blocker.place(x=-1, y=-1, width=1, height=1)
    blocker.update_idletasks()
    blocker.focus_set()
    call("catch", ("grab", "set", blocker))
    poll: Timer = Timer(
        blocker, lambda: poll.start(_POLL_MS) if process.poll() is None else blocker.destroy()
    )
    poll.start(_POLL_MS)
    with process:
        blocker.wait_window()
        if process.poll() is None:
            process.terminate()  # The window was closed beneath the chooser.
            return ""
        output = os.fsdecode(process.communicate()[0]).removesuffix("\n")
    call("catch", ("grab", "set", grab))
    call("catch", ("focus", focus))
    return output if process.returncode in (0, _CANCELLED) else None


def _ask_tk(window: tk.Misc, request: FileRequest) -> str | tuple[()]:
    purpose, title, folder, name, kinds = request
    if purpose == "folder":
        return filedialog.askdirectory(
            parent=window, title=title, initialdir=folder, mustexist=True
        )
    types = [(kind, list(ends)) for kind, ends in kinds]
    if purpose == "open":
        return filedialog.askopenfilename(
            parent=window, title=title, initialdir=folder, filetypes=types
        )
    return filedialog.asksaveasfilename(
        parent=window,
        title=title,
        initialdir=folder,
        initialfile=name,
        filetypes=types,
        defaultextension=Path(name).suffix,
    )


def ask_colour(services: Services, parent: tk.Misc, title: str, colour: str) -> str | None:
    """Colours are "#rrggbb"."""
    rgb, _name = colorchooser.askcolor(colour, parent=parent.winfo_toplevel(), title=title)
    return "#" + bytes(rgb).hex() if rgb else None
