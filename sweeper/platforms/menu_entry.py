"""Sweeper's place in each system's menu of applications, for the current user alone.

Each system has a class. Its `path` is the file that the menu reads. `add` writes the entry in place
of an earlier one, and `remove` deletes all that it made, if that is there. Both raise OSError.
"""

# mypy knows only those parts of the library that exist on the system where it runs.
# mypy: disable-error-code="attr-defined"

import contextlib
import ctypes
import errno
import os
import platform
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

from sweeper.platforms.hosts import WINDOWS_APP_ID


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _delete(top: Path, *paths: Path) -> None:
    """Delete files, and then those of their folders below `top` that are empty."""
    for path in paths:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            path.unlink()
        for folder in path.relative_to(top).parents[:-1]:
            with contextlib.suppress(OSError):
                (top / folder).rmdir()


# Linux

_DESKTOP_FILE = """\
[Desktop Entry]
Type=Application
Name=Sweeper
GenericName=Minesweeper
GenericName[zh_CN]=扫雷
Comment=Minesweeper that teaches you why you lost
Keywords=minesweeper;mines;puzzle;blocks;
Categories=Game;LogicGame;
Exec={command} %f
Icon={icon}
MimeType=application/x-sweeper;
StartupWMClass=Sweeper
Terminal=false
"""
_MIME_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sweeper">
    <comment>Sweeper game</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sweeper-game"/>
    <glob pattern="*.sweep"/>
  </mime-type>
</mime-info>
"""
_MIME_INDEXES = (
    *("XMLnamespaces", "aliases", "generic-icons", "globs", "globs2", "icons", "magic"),
    *("mime.cache", "subclasses", "treemagic", "types", "version", "application/x-sweeper.xml"),
)


class DesktopFile:
    def __init__(self) -> None:
        data = Path(os.environ.get("XDG_DATA_HOME", ""))
        self._data = data = data if data.is_absolute() else Path.home() / ".local/share"
        # KDE has a program called sweeper, whose icon ours must not replace.
        self.path = data / "applications/sweeper-game.desktop"
        self.icon = data / "icons/hicolor/256x256/apps/sweeper-game.png"
        self._mime_type = data / "mime/packages/sweeper-game.xml"

    def add(self, command: list[str], icon: bytes) -> None:
        line = " ".join(map(_exec_argument, command))
        text = _DESKTOP_FILE.format(command=_escaped(line), icon=_escaped(str(self.icon)))
        _write(self.icon, icon)
        _write(self._mime_type, _MIME_TYPE.encode())
        _write(self.path, text.encode(errors="surrogateescape"))
        self._update_indexes()

    def remove(self) -> None:
        if any(map(os.path.exists, (self.path, self.icon, self._mime_type))):
            _delete(self._data, self.path, self.icon, self._mime_type)
            self._update_indexes()

    def _update_indexes(self) -> None:
        """A file manager reads only the indexes. Those that would list nothing are deleted."""
        for program, folder, sources, indexes in (
            ("update-mime-database", "mime", "packages/*.xml", _MIME_INDEXES),
            ("update-desktop-database", "applications", "**/*.desktop", ("mimeinfo.cache",)),
        ):
            path = self._data / folder
            if not any(path.glob(sources)):
                _delete(self._data, *(path / index for index in indexes))
            elif shutil.which(program):
                subprocess.run([program, path], capture_output=True)


def _exec_argument(word: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    """Every value of a .desktop file has these escapes, on top of the quoting of a command."""
    return value.replace("\\", "\\\\").replace("\n", "\\n")


# macOS

_BUNDLE_ID = "game.sweeper"


class AppBundle:
    def __init__(self) -> None:
        self._bundle = Path.home() / "Applications/Sweeper.app"
        self._plist = self._bundle / "Contents/Info.plist"
        self.path = self._bundle / "Contents/MacOS/start-sweeper"
        self.icon = self._bundle / "Contents/Resources/sweeper.icns"

    def add(self, command: list[str], icon: bytes) -> None:
        if self._is_another_program():
            raise OSError(errno.EEXIST, "another program has this name", str(self._bundle))
        facts = {
            "CFBundleName": "Sweeper",
            "CFBundleIdentifier": _BUNDLE_ID,
            "CFBundlePackageType": "APPL",
            "CFBundleExecutable": self.path.name,
            "CFBundleIconFile": self.icon.name,
            "LSApplicationCategoryType": "public.app-category.puzzle-games",
            # A script names no processor, so macOS might otherwise start it under Rosetta.
            "LSArchitecturePriority": [platform.machine()],
        }
        _write(self._plist, plistlib.dumps(facts))
        _write(self.icon, icon)
        _write(self.path, os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'))
        self.path.chmod(0o755)

    def remove(self) -> None:
        if not self._is_another_program():
            finders_notes = self._bundle.rglob(".DS_Store")
            _delete(Path.home(), *finders_notes, self.path, self.icon, self._plist)

    def _is_another_program(self) -> bool:
        text = self._plist.read_bytes() if self._plist.exists() else b""
        return bool(text) and _BUNDLE_ID.encode() not in text


# Windows

_XCOPY = r"%SystemRoot%\System32\xcopy.exe"
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PROPERTY_STORE = uuid.UUID("886d8eeb-8cf2-4446-8d02-cdba1dbdcf99").bytes_le
_I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_APP_ID_KEY = uuid.UUID("9f4c2855-9f79-4b39-a8d0-e1d42de1d5f3").bytes_le + (5).to_bytes(4, "little")
_IN_PROCESS, _VT_LPWSTR = 1, 31
# These are the places of the methods in the tables of their interfaces.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_ARGUMENTS, _SET_ICON, _SET_PATH = 11, 17, 20
_SET_VALUE, _COMMIT = 6, 7
_SAVE = 6


class Shortcut:
    def __init__(self) -> None:
        roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
        self.path = roaming / "Microsoft/Windows/Start Menu/Programs/Sweeper.lnk"
        self.icon = Path.home() / ".sweeper/sweeper.ico"

    def add(self, command: list[str], icon: bytes) -> None:
        """Windows hides the files that the Store's Python makes in AppData from other programs.

        So both files are made outside it, and a program of the system copies the shortcut in.
        """
        without_console = Path(command[0]).with_name("pythonw.exe")
        python = str(without_console) if os.path.lexists(without_console) else command[0]
        draft = self.icon.with_name(self.path.name)
        _write(self.icon, icon)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _save_shortcut(draft, python, subprocess.list2cmdline(command[1:]), self.icon)
            copy = [os.path.expandvars(_XCOPY), "/y", str(draft), str(self.path.parent)]
            hidden = subprocess.CREATE_NO_WINDOW
            # xcopy does nothing unless it has a standard input.
            result = subprocess.run(copy, input=b"", capture_output=True, creationflags=hidden)
            if result.returncode:
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(self.path))
        finally:
            draft.unlink(missing_ok=True)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        _delete(Path.home(), self.icon)


def _save_shortcut(path: Path, program: str, arguments: str, icon: Path) -> None:
    link, properties, file = (ctypes.c_void_p() for _interface in range(3))
    com, app_id = ctypes.oledll.ole32, ctypes.create_unicode_buffer(WINDOWS_APP_ID)
    # A PROPVARIANT holds its type, and from its ninth byte on its value.
    value = (ctypes.c_uint64 * 3)(_VT_LPWSTR, ctypes.addressof(app_id))
    com.CoInitialize(None)
    try:
        com.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, ctypes.byref(link))
        _call(link, _SET_PATH, program)
        _call(link, _SET_ARGUMENTS, arguments)
        _call(link, _SET_ICON, str(icon), 0)
        _call(link, _QUERY_INTERFACE, _I_PROPERTY_STORE, ctypes.byref(properties))
        _call(properties, _SET_VALUE, _APP_ID_KEY, value)
        _call(properties, _COMMIT)
        _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
        _call(file, _SAVE, str(path), True)
    finally:
        for interface in filter(None, (file, properties, link)):
            _call(interface, _RELEASE)
        ctypes.windll.ole32.CoUninitialize()


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    """Call a method of a COM object. A failure raises OSError."""
    table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    kinds = [ctypes.c_void_p] * (1 + len(arguments))
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(table[method])(interface, *arguments)


def menu_entry() -> DesktopFile | AppBundle | Shortcut:
    system = sys.platform
    return Shortcut() if system == "win32" else AppBundle() if system == "darwin" else DesktopFile()
