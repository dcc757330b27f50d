"""What differs between the operating systems. `Host` does what most of them do."""

# mypy knows only those parts of the library that exist on the system where it runs.
# mypy: disable-error-code="attr-defined"

import contextlib
import ctypes
import errno
import locale
import os
import re
import stat
import subprocess
import sys
import time
from pathlib import Path
from threading import Event
from typing import Any, BinaryIO

WINDOWS_APP_ID = "Sweeper.Game"
"""The task bar groups the windows and the shortcut that carry this name."""

_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33
_ERROR_ICON = 0x10
_THEME_KEY = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
_STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"
# A player that takes this much longer than its sound is waiting for a server that hangs.
_PATIENCE_SECONDS = 3
_POLL_SECONDS = 0.05


class Host:
    has_start_menu = False
    file_manager: str
    message_programs: tuple[tuple[str, ...], ...] = ()
    """These commands show the text that is added as their last argument."""
    sound_players: tuple[tuple[str, ...], ...] = ()

    def data_folders(self, usual: Path) -> tuple[Path, list[Path]]:
        """Return the folder for the data, and earlier ones to take over into it, newest first."""
        return usual, []

    def lock(self, file: BinaryIO) -> None:
        """Lock an open file without waiting. Raises OSError if that fails."""
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def may_be_in_use(self, error: OSError) -> bool:
        """Return whether the cause may be that another program has the file open for a moment."""
        # Replacing an open file, or renaming the folder that it is in, is reported as "denied".
        return self.is_in_use(error) or getattr(error, "winerror", None) == _ACCESS_DENIED

    def is_in_use(self, error: OSError) -> bool:
        """Return whether another program certainly has the file open. Only Windows minds that."""
        return getattr(error, "winerror", None) in (_SHARING_VIOLATION, _LOCK_VIOLATION)

    def is_closed_pipe(self, error: OSError) -> bool:
        """Return whether a write failed because a reader such as `head` has quit."""
        return isinstance(error, BrokenPipeError)

    def desktop_language(self) -> str:
        """Return a name such as `zh_CN`, or an empty one if the system keeps it only in LANG."""
        return ""

    def prefers_dark(self) -> bool:
        """On a Linux desktop this runs `gsettings`, so do not call it often."""
        raise NotImplementedError

    def open_folder(self, path: Path) -> None:
        """Show a folder in the file manager. Raises OSError if there is none."""
        _start(self.file_manager, path)

    def stderr_is_read(self) -> bool:
        """Return whether stderr leads to a terminal or a script. A desktop sends it to a log."""
        if sys.stderr is None:
            return False
        try:
            return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
        except OSError:
            return True  # A program that calls us has put a stream of its own there.

    def alert(self, text: str) -> None:
        """Show a message without Tk, if the desktop has a way to."""
        for program in self.message_programs:
            with contextlib.suppress(OSError):
                _start(*program, text)
                return

    def play_sound(self, path: Path, seconds: float, stop: Event) -> bool:
        """Wait until a WAV file has played or `stop` is set. Returns False if nothing plays it."""
        for player in self.sound_players:
            if _succeeds([*player, path], seconds + _PATIENCE_SECONDS, stop):
                return True
            # A player that is installed may lack its server, so one that fails goes last.
            self.sound_players = (*self.sound_players[1:], player)
        return False

    def prepare_for_tk(self) -> None:
        """Call once, before the first window is created."""


def _start(*command: str | Path) -> subprocess.Popen[bytes]:
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def _succeeds(command: list[str | Path], seconds: float, stop: Event) -> bool:
    """Run a program for at most some seconds. One that `stop` cuts short has not failed."""
    deadline = time.monotonic() + seconds
    with contextlib.suppress(OSError), _start(*command) as process:
        while process.poll() is None and time.monotonic() < deadline and not stop.is_set():
            stop.wait(_POLL_SECONDS)
        process.kill()
        return stop.is_set() if process.returncode is None else process.returncode == 0
    return False


class Linux(Host):
    """Linux and the other free systems."""

    file_manager = "xdg-open"
    sound_players = (
        ("pw-play", "--latency=30ms"),
        ("paplay", "--latency-msec=30"),
        ("aplay", "-q"),
    )
    message_programs = (
        ("zenity", "--error", "--no-markup", "--title=Sweeper", "--text"),
        ("kdialog", "--title=Sweeper", "--error"),
        ("notify-send", "Sweeper"),
        ("xmessage", "-center"),
    )

    def prefers_dark(self) -> bool:
        if theme := os.environ.get("GTK_THEME"):
            return "dark" in theme.lower()
        if not os.environ.get("XDG_CURRENT_DESKTOP"):
            return False
        # Other desktops copy their choice to GNOME's settings, for the sake of GTK programs.
        command = ["gsettings", "list-recursively", "org.gnome.desktop.interface"]
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            settings = subprocess.run(command, capture_output=True, timeout=1).stdout
            return bool(re.search(rb" (color-scheme|gtk-theme) .*dark", settings.lower()))
        return False


class MacOS(Host):
    file_manager = "open"
    sound_players = (("afplay",),)
    message_programs = (
        ("osascript", "-e", 'on run a\ndisplay alert "Sweeper" message item 1 of a\nend run'),
    )

    def desktop_language(self) -> str:
        return str(next(iter(_preferences().get("AppleLanguages", ())), ""))

    def prefers_dark(self) -> bool:
        return _preferences().get("AppleInterfaceStyle") == "Dark"


def _preferences() -> dict[str, Any]:
    """Return the user's choices in System Settings."""
    path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
    import plistlib  # Only macOS needs it, and it is slow to import.

    try:
        return dict(plistlib.loads(path.read_bytes()))
    except (OSError, ValueError):
        return {}


class Windows(Host):
    has_start_menu = True

    def data_folders(self, usual: Path) -> tuple[Path, list[Path]]:
        """Python from the Microsoft Store needs a folder outside AppData.

        Windows redirects the folders that it makes in AppData into its own package, which the next
        version of Python cannot see and an uninstall deletes. Any other Python that has no data of
        its own uses that outside folder too, so that the history outlives a change of Python.
        """
        from_store = "windowsapps" in sys.base_prefix.lower()
        if not from_store and _last_change(usual):
            return usual, []
        outside = Path.home() / ".sweeper" / "data"
        if outside.is_dir():
            return outside, []
        redirected = filter(_last_change, usual.parent.glob(f"{_STORE_FOLDERS}/{usual.name}"))
        earlier = sorted(redirected, key=_last_change, reverse=True)
        if _last_change(usual) > max(map(_last_change, earlier), default=0):
            # Another Python made this folder, and Windows does not redirect one that exists.
            return usual, []
        return outside if from_store or earlier else usual, earlier

    def lock(self, file: BinaryIO) -> None:
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

    def is_closed_pipe(self, error: OSError) -> bool:
        # A bad file name is EINVAL too, but that error names its file.
        return super().is_closed_pipe(error) or (error.errno == errno.EINVAL and not error.filename)

    def desktop_language(self) -> str:
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")

    def prefers_dark(self) -> bool:
        import winreg

        user = winreg.HKEY_CURRENT_USER
        with contextlib.suppress(OSError), winreg.OpenKey(user, _THEME_KEY) as key:
            return not winreg.QueryValueEx(key, "AppsUseLightTheme")[0]
        return False

    def open_folder(self, path: Path) -> None:
        os.startfile(path)

    def stderr_is_read(self) -> bool:
        # The message box waits for a click, so a script that logs to a file must not get one.
        return sys.stderr is not None

    def alert(self, text: str) -> None:
        ctypes.windll.user32.MessageBoxW(None, text, "Sweeper", _ERROR_ICON)

    def play_sound(self, path: Path, seconds: float, stop: Event) -> bool:
        import winsound

        # A sound that plays in the background reports no failure, so the devices are counted first.
        if not ctypes.windll.winmm.waveOutGetNumDevs():
            return False
        flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
        try:
            winsound.PlaySound(str(path), flags)
        except RuntimeError:
            return False
        stop.wait(seconds)
        return True

    def prepare_for_tk(self) -> None:
        # Without this, Windows stretches and blurs the window on a scaled screen.
        with contextlib.suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
        # Without a name of its own, the game has Python's icon in the task bar.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(WINDOWS_APP_ID)


def _last_change(folder: Path) -> float:
    """When the data in a folder last changed, or 0. Installed packages and caches do not count."""
    try:
        data = [path for path in folder.iterdir() if path.name not in ("environments", "cache")]
        return max((path.stat().st_mtime for path in data), default=0)
    except OSError:
        return 0
