"""Windows."""

# On other systems, mypy knows nothing of the parts of the library that only Windows has.
# mypy: disable-error-code="attr-defined"

import contextlib
import errno
import os
import sys
from pathlib import Path
from typing import BinaryIO

from sweeper.platforms.base import Host

_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33
_ERROR_ICON = 0x10
_THEME_KEY = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
_STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


class Windows(Host):
    deletes_open_files = False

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

    def may_be_in_use(self, error: OSError) -> bool:
        # Replacing an open file, or renaming the folder that it is in, is reported as "denied".
        return self.is_in_use(error) or getattr(error, "winerror", None) == _ACCESS_DENIED

    def is_in_use(self, error: OSError) -> bool:
        return getattr(error, "winerror", None) in (_SHARING_VIOLATION, _LOCK_VIOLATION)

    def is_closed_pipe(self, error: OSError) -> bool:
        # A bad file name is EINVAL too, but that error names its file.
        return super().is_closed_pipe(error) or (error.errno == errno.EINVAL and not error.filename)

    def desktop_language(self) -> str:
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")

    def prefers_dark(self) -> bool:
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _THEME_KEY) as key:
                light, _type = winreg.QueryValueEx(key, "AppsUseLightTheme")
        except OSError:
            return False
        return not light

    def open_folder(self, path: Path) -> None:
        os.startfile(path)

    def alert(self, text: str) -> None:
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Sweeper", _ERROR_ICON)

    def prepare_for_tk(self) -> None:
        import ctypes

        # Without this, Windows stretches and blurs the window on a scaled screen.
        with contextlib.suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
        # Without a name of its own, the game has Python's icon in the task bar.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Sweeper.Game")


def _last_change(folder: Path) -> float:
    """When the data in a folder last changed, or 0 if it has none. Installed packages are none."""
    try:
        data = [path for path in folder.iterdir() if path.name not in ("environments", "cache")]
        return max((path.stat().st_mtime for path in data), default=0)
    except OSError:
        return 0
