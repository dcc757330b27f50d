"""Asking for a file or a folder, in the desktop's own dialog wherever it has one."""

import contextlib
import os
import subprocess
import tempfile
import time
import tkinter as tk
from collections.abc import Sequence
from pathlib import Path
from tkinter import filedialog
from typing import Any

from sweeper.i18n import _
from sweeper.platforms.windowing import FileKinds, FileRequest, Purpose
from sweeper.ui.kit import Theme, Timer
from sweeper.ui.services.services import Services

_POLL_MS = 40
_CANCELLED = 1
"""A file chooser that was closed without a choice has this exit status."""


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
    """`name` is the one that is proposed for a new file."""
    return next(iter(ask_paths(services, parent, FileRequest(purpose, title, kinds, name))), None)


def ask_paths(services: Services, parent: tk.Misc, request: FileRequest) -> list[Path]:
    services.theme.root.event_generate("<<WindowOpens>>")
    settings, window = services.settings, parent.winfo_toplevel()
    if request.purpose.startswith("open"):
        # Linux tells upper from lower case, and files from Windows come in both.
        kinds = [(kind, [*ends, *(end.upper() for end in ends)]) for kind, ends in request.kinds]
        request = request._replace(kinds=[*kinds, (_("All files"), ["*"])])
    folder = settings.folder if os.path.isdir(settings.folder) else str(Path.home())
    answers = _ask(services.theme, window, request._replace(folder=folder))
    paths = [Path(each) for each in answers if each]
    if paths:
        settings.folder = str(paths[0].parent)
    return paths


def _ask(theme: Theme, window: tk.Misc, request: FileRequest) -> Sequence[str | tuple[()]]:
    """Use the first of the desktop's choosers that works, or else Tk's dialog."""
    for command in theme.system.file_choosers(request):
        chosen = _run_chooser(theme, window, command)
        if chosen is None:
            continue
        if chosen and request.purpose == "save" and not Path(chosen).suffix:
            path = Path(chosen + Path(request.name).suffix)
            if os.path.lexists(path) and path != Path(chosen):
                # The program has asked about replacing only the name as it was typed.
                again = request._replace(folder=str(path.parent), name=path.name)
                return _ask(theme, window, again)
            return [str(path)]
        return chosen.split("\n") if request.purpose == "open several" else [chosen]
    return _ask_tk(window, request)


def _run_chooser(theme: Theme, window: tk.Misc, command: list[str]) -> str | None:
    """Return what a file chooser printed, or None if it is missing or broken."""
    # A pipe would fill up with some hundreds of paths, and the chooser would then never end.
    with contextlib.suppress(OSError), tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL) as process:
            _wait_for(process, theme, window)
            if process.poll() is None:
                process.terminate()  # The window was closed beneath the chooser.
                return ""
        if process.returncode in (0, _CANCELLED):
            output.seek(0)
            return os.fsdecode(output.read()).removesuffix("\n")
    return None


def _wait_for(process: subprocess.Popen[bytes], theme: Theme, window: tk.Misc) -> None:
    """Our windows go on painting meanwhile, but take no clicks or keys."""
    call = window.tk.call
    grab, focus = call("grab", "current", window), call("focus", "-lastfor", window)
    # The chooser may get behind the window, which would then seem to hang. This note takes all
    # input, and passes none on to its window.
    note = tk.Label(window, text=_("A file dialog is open."), font=theme.bold)
    note.configure(background=theme.palette.text, foreground=theme.palette.window)
    note.configure(padx=theme.px(16), pady=theme.px(10))
    note.bindtags((str(note),))
    note.place(relx=0.5, y=theme.px(12), anchor="n")
    note.update_idletasks()
    note.focus_set()
    call("catch", ("grab", "set", note))
    poll: Timer = Timer(
        note, lambda: poll.start(_POLL_MS) if process.poll() is None else note.destroy()
    )
    poll.start(_POLL_MS)
    note.wait_window()
    call("catch", ("grab", "set", grab))
    call("catch", ("focus", focus))


def _ask_tk(window: tk.Misc, request: FileRequest) -> Sequence[str | tuple[()]]:
    """Tk answers Cancel with an empty string or an empty tuple."""
    options: dict[str, Any] = {
        "parent": window,
        "title": request.title,
        "initialdir": request.folder,
    }
    if request.purpose == "folder":
        return [filedialog.askdirectory(mustexist=True, **options)]
    options["filetypes"] = [(kind, list(ends)) for kind, ends in request.kinds]
    if request.purpose == "open":
        return [filedialog.askopenfilename(**options)]
    if request.purpose == "open several":
        return filedialog.askopenfilenames(**options)
    options |= {"initialfile": request.name, "defaultextension": Path(request.name).suffix}
    return [filedialog.asksaveasfilename(**options)]
