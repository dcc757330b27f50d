"""Finds skins by name, and tells whether their files have changed. It opens no picture."""

import contextlib
import os
import unicodedata
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sweeper.errors import SweeperError, excerpt, printable
from sweeper.skins import names

DEFAULT_SKIN = "light"
# Other skins take these four as their base unasked, so their names always mean the bundled ones.
_BASES = ("light", "dark", "classic", "high-contrast")
BUNDLED = (*_BASES, "garden", "lighthouse")
MAX_FILES = 1000
FORMER_NAMES = ".former-names"
"""This file in a renamed skin lists its old names, for as long as other skins use them."""

_DEEPEST_WRAPPING = 5
_SKIN_SUFFIXES = (*names.OFFERED_SUFFIXES, ".zip")
_PACKAGE = Path(os.path.abspath(__file__)).parent


class SkinError(SweeperError):
    """A skin is missing, broken or past a limit."""


class SkinEntry(NamedTuple):
    name: str
    path: Path
    bundled: bool


def skins_folder(home: Path) -> Path:
    return home / "skins"


def bundled_path(name: str) -> Path:
    """A wheel has the bundled skins inside this package, and a clone has them at its top."""
    inside = _PACKAGE / name
    return inside if os.path.isdir(inside) else _PACKAGE.parents[1].joinpath("skins", name)


def is_bundled(path: Path) -> bool:
    return path.name in BUNDLED and path == bundled_path(path.name)


def is_installed(path: Path, home: Path) -> bool:
    is_inside = os.path.realpath(path.parent) == os.path.realpath(skins_folder(home))
    return is_inside and not is_bundled(path)


def short_name(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def name_key(name: str) -> str:
    """Names are the same whatever their letter case, their kind of space or their accents' form."""
    return unicodedata.normalize("NFC", printable(name).strip()).casefold()


def former_names(folder: Path) -> list[str]:
    return _text_of(folder / FORMER_NAMES).splitlines()


def former_title_file(name: str) -> str:
    """This file outdates the title in skin.toml, from the moment that the folder has this name."""
    return f".title-{name}"


def former_title(folder: Path) -> str:
    return _text_of(folder / former_title_file(folder.name))


def _text_of(file: Path) -> str:
    with contextlib.suppress(OSError):
        return file.read_text("utf-8", "replace")
    return ""


def list_skins(home: Path) -> list[SkinEntry]:
    """List the bundled skins, and then the player's, of which some may be broken."""
    own = _skins_in(skins_folder(home))
    taken = {skin.name.casefold() for skin in own}
    paths = map(bundled_path, BUNDLED)
    return [SkinEntry(str(p) if p.name in taken else p.name, p, True) for p in paths] + own


def _skins_in(folder: Path) -> list[SkinEntry]:
    try:
        with os.scandir(os.path.abspath(folder)) as scan:
            found = sorted((not entry.is_dir(), entry.name, entry.path) for entry in scan)
    except OSError:
        return []
    skins: dict[str, SkinEntry] = {}
    for is_file, file, path in found:
        if names.is_system_file(file) or (is_file and not file.lower().endswith(_SKIN_SUFFIXES)):
            continue
        # A skin whose short name is taken still needs one that leads to it.
        for name in (file.rpartition(".")[0] if is_file else file, file, path):
            if name.casefold() not in skins and name.lower() not in _BASES:
                skins[name.casefold()] = SkinEntry(name, Path(path), False)
                break
    return sorted(skins.values(), key=lambda skin: skin.path.name.casefold())


def find_by_name(name: str, folder: Path) -> Path | None:
    """Look among the bundled skins and in this folder."""
    if name.lower() in _BASES:
        return bundled_path(name.lower())
    if not name or names.is_system_file(name) or os.path.basename(name) != name:
        return None
    if os.path.isdir(folder / name):
        return Path(os.path.abspath(folder / name))
    skins, key = _skins_in(folder), name_key(name)
    now = (s.path for s in skins if key in (name_key(s.name), name_key(s.path.name)))
    formerly = (s.path for s in skins if key in map(name_key, former_names(s.path)))
    bundled = bundled_path(name.lower()) if name.lower() in BUNDLED else None
    return next(chain(now, formerly), bundled)


def locate(skin: str, home: Path) -> Path:
    """Find the folder or file of a skin that is given by name or by path."""
    if path := find_by_name(skin, skins_folder(home)):
        return path
    expanded = os.path.expanduser(skin)
    if os.path.exists(expanded):
        path = Path(os.path.abspath(expanded))
        return path.parent if path.name.lower().startswith("skin.toml") else path
    if os.path.basename(skin) != skin:
        raise SkinError("no skin lies at this path").at(file=skin)
    raise SkinError("there is no skin named “{name}”", name=excerpt(skin))


def find_base(name: str, child: Path, home: Path) -> Path | None:
    """A base skin is bundled, installed, or lies beside the skin that names it."""
    return find_by_name(name, skins_folder(home)) or find_by_name(name, child.parent)


def scan_folder(folder: Path) -> dict[str, os.stat_result]:
    """List the files of a skin folder by relative path, those in the folders within it included.

    It stops soon after MAX_FILES, as the folder may be a whole disk that was chosen by mistake.
    """
    files: dict[str, os.stat_result] = {}
    up_to_first_skin: dict[str, os.stat_result] = {}
    folders = [""]
    for prefix in folders:
        inner, here = [], []
        with os.scandir(folder / prefix) as scan:
            for entry in scan:
                if names.is_system_file(entry.name):
                    continue
                if entry.is_file():
                    files[prefix + entry.name] = entry.stat()
                    here.append(entry.name)
                elif entry.is_dir():
                    inner.append(f"{prefix}{entry.name}/")
                if len(files) > MAX_FILES:
                    # What an author keeps in folders inside a skin is no reason to refuse it.
                    return up_to_first_skin or files
        roles = set(map(names.role_of, here if inner else ()))
        if any(roles) and not up_to_first_skin:
            up_to_first_skin = dict(files)
        is_whole = names.MANIFEST in roles and any(map(names.is_picture, here))
        if not is_whole and prefix.count("/") < _DEEPEST_WRAPPING and len(folders) < MAX_FILES:
            folders += inner
    return files


def fingerprint(path: Path) -> str:
    """Return a text that changes whenever a file of the skin at this path does."""
    try:
        files = scan_folder(path) if os.path.isdir(path) else {"": path.stat()}
    except OSError as error:
        return f"{path}\n{error.errno}"
    # The change time catches a copy that keeps the size and date of the file that it replaces.
    lines = (f"{name} {s.st_size} {s.st_mtime_ns} {s.st_ctime_ns}" for name, s in files.items())
    return "\n".join([str(path), *sorted(lines)])
