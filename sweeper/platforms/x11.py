"""Tk on X11, which also serves Wayland desktops."""

import contextlib
import ctypes
import os
import time
from collections.abc import Iterator
from functools import lru_cache

from sweeper.platforms.windowing import MOD1, Area, FileRequest, System

_KEYS = {
    **dict(enumerate("1234567890", 10)),
    **dict(enumerate("qwertyuiop", 24)),
    **dict(enumerate("asdfghjkl", 38)),
    **dict(enumerate("zxcvbnm", 52)),
}
_ZENITY_OPTIONS = {
    "open": [],
    "open several": ["--multiple", "--separator=\n"],
    "save": ["--save", "--confirm-overwrite"],
    "folder": ["--directory"],
}
_KDIALOG_OPTIONS = {
    "open": ["--getopenfilename"],
    "open several": ["--multiple", "--separate-output", "--getopenfilename"],
    "save": ["--getsavefilename"],
    "folder": ["--getexistingdirectory"],
}


class X11(System):
    american_keys = _KEYS
    alt_mask = MOD1
    tk_draws_menus = True

    def wheel_events(self) -> tuple[str, ...]:
        return ("<MouseWheel>",) if self.is_tk_9 else ("<MouseWheel>", "<Button-4>", "<Button-5>")

    def _sign_in_place_of(self, letter: str) -> str:
        keycode = next(code for code, name in _KEYS.items() if name == letter)
        with _connect(str(self._call("winfo", "screen", "."))) as (xlib, display):
            # The keysym of a Latin letter is its code in ASCII.
            return chr(min(xlib.XkbKeycodeToKeysym(display, keycode, 0, 0), 0xFF))

    def mend_text_keys(self) -> None:
        # Tk follows Emacs, where Ctrl+A goes to the start of the line.
        self._call("event", "delete", "<<LineStart>>", "<Control-a>")
        self._call("event", "add", "<<SelectAll>>", "<Control-a>")

    def scale(self, pixels_per_inch: float, digit_width: float) -> float:
        # The desktop's setting reaches the fonts, but not the resolution that Tk 8.6 reports.
        return max(round(4 * digit_width / 8.1) / 4, 1.0)

    def _monitors(self) -> list[Area]:
        return _monitors(str(self._call("winfo", "screen", ".")), int(time.monotonic()))

    def file_choosers(self, request: FileRequest) -> list[list[str]]:
        start = os.path.join(request.folder, request.name)
        kinds = [
            (kind, " ".join("*" + end.lstrip("*") for end in ends)) for kind, ends in request.kinds
        ]
        zenity = ["zenity", "--file-selection", f"--title={request.title}", f"--filename={start}"]
        zenity += _ZENITY_OPTIONS[request.purpose]
        zenity += [f"--file-filter={kind} | {patterns}" for kind, patterns in kinds]
        kdialog = ["kdialog", f"--title={request.title}", *_KDIALOG_OPTIONS[request.purpose], start]
        if kinds:
            kdialog.append("\n".join(f"{kind} ({patterns})" for kind, patterns in kinds))
        on_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
        return [kdialog, zenity] if on_kde else [zenity, kdialog]

    def is_maximised(self, window: str) -> bool:
        return bool(int(self._call("wm", "attributes", window, "-zoomed")))

    def maximise(self, window: str) -> None:
        self._call("wm", "attributes", window, "-zoomed", True)


@contextlib.contextmanager
def _connect(screen_name: str) -> Iterator[tuple[ctypes.CDLL, ctypes.c_void_p]]:
    """Tk knows neither monitors nor keyboard layouts, so the X server is asked directly."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(os.fsencode(screen_name)))
    if not display:
        raise ConnectionError(screen_name)
    try:
        yield xlib, display
    finally:
        xlib.XCloseDisplay(display)


class _XineramaScreen(ctypes.Structure):
    _fields_ = (("number", ctypes.c_int), ("area", ctypes.c_short * 4))


@lru_cache(maxsize=1)
def _monitors(screen_name: str, _second: int) -> list[Area]:
    """A layout asks many times and monitors come and go, so an answer is kept for one second."""
    query, count = ctypes.CDLL("libXinerama.so.1").XineramaQueryScreens, ctypes.c_int()
    query.restype = ctypes.POINTER(_XineramaScreen)
    with _connect(screen_name) as (xlib, display):
        screens = query(display, ctypes.byref(count))
        areas = [Area(*screens[index].area) for index in range(count.value)]
        xlib.XFree(screens)
        return areas
