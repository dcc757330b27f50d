"""Remove, rename, recolour and export skins."""

import contextlib
import io
import os
import posixpath
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from sweeper.errors import SweeperError, excerpt
from sweeper.files import file_error, move, remove, write_atomically
from sweeper.skins import names
from sweeper.skins.errors import SkinError
from sweeper.skins.find import (
    SkinEntry,
    find_base,
    find_by_name,
    is_bundled,
    is_installed,
    list_skins,
    skins_folder,
)
from sweeper.skins.install import check_new_name, clean_files, free_name, install_files, whole_copy
from sweeper.skins.layer import Layer, read_layer
from sweeper.skins.manifest import with_settings
from sweeper.skins.skin import open_skin, short_name
from sweeper.skins.source import MAX_PHOTO_BYTES, as_skin_error, in_memory, is_lone, skin_files


def remove_skin(path: Path, home: Path) -> None:
    """Delete one of the player's skins, broken or not, unless another one stands on it."""
    _check_is_own(path, home)
    if users := _standing_on(path, home):
        raise SkinError(
            "“{name}” is the base of {others}, which must be removed first",
            name=excerpt(short_name(path)),
            others=excerpt(", ".join(short_name(layer.path) for layer in users), 80),
        )
    with _refusing(path):
        if path.is_dir() and not path.is_symlink():
            # It leaves the list in one step, even if some file in it cannot be deleted.
            hidden = path.with_name(f".removed-{os.urandom(6).hex()}")
            move(path, hidden)
            shutil.rmtree(hidden, ignore_errors=True)
        else:
            remove(path)


def rename_skin(path: Path, name: str, home: Path) -> SkinEntry:
    """The skins that stand on it follow the new name."""
    _check_is_own(path, home)
    name = name.strip()
    if name.casefold() != short_name(path).casefold():
        check_new_name(name, home)
    own, users = read_layer(path, installed=True), _standing_on(path, home)
    if own.manifest.name or not path.is_dir():
        # The name of a single picture says what it is, so it gets a folder to carry the new one.
        path = _set(own, {"name": name} if own.manifest.name else {}, home)
    with _refusing(path):
        move(path, path.with_name(name))
    for layer in users:
        _set(layer, {"base": name}, home)
    return SkinEntry(name, path.with_name(name), False)


def recolour_skin(path: Path, colours: Mapping[str, str], home: Path, copy_name: str) -> SkinEntry:
    """Set colours in one of the player's skins. Any other skin is copied under `copy_name`."""
    if is_installed(path, home):
        changed = _set(read_layer(path, installed=True), colours, home)
        return next(skin for skin in list_skins(home) if skin.path == changed)
    name = free_name(copy_name, home)
    if is_bundled(path):
        files = {names.MANIFEST: with_settings(None, {"base": path.name, **colours}).read()}
    else:
        files = whole_copy(open_skin(path, home), name)
        manifest = in_memory(names.MANIFEST, str(path), files[names.MANIFEST])
        files[names.MANIFEST] = with_settings(manifest, colours).read()
    return install_files(name, files, home)


def export_skin(path: Path, out: Path, home: Path) -> None:
    """Pack a skin into a zip that needs none of the player's other skins."""
    skin = open_skin(path, home)
    skin.try_pictures()
    if out.exists() and any(out.samefile(layer.path) for layer in skin.layers):
        raise SkinError("the zip would overwrite the skin itself").at(file=out)
    files = clean_files(skin.layers[0])
    if len(skin.layers) != 2:
        credits = {name: data for name, data in files.items() if not names.is_picture(name)}
        files = credits | whole_copy(skin, skin.title, skin.layers[0].manifest.author)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    write_atomically(out, buffer.getvalue())


def own_skin(name: str, home: Path) -> Path:
    """The installed or bundled skin of this name. A path is not taken for a name."""
    if path := find_by_name(name, skins_folder(home)):
        return path
    raise SkinError("there is no skin named “{name}”", name=excerpt(name))


def _check_is_own(path: Path, home: Path) -> None:
    if not is_installed(path, home):
        raise SkinError(
            "“{name}” is not in your skins folder, so it stays as it is",
            name=excerpt(short_name(path)),
        )


def _standing_on(path: Path, home: Path) -> list[Layer]:
    layers = []
    for skin in list_skins(home):
        if not skin.bundled and skin.path != path:
            with contextlib.suppress(SweeperError):
                layers.append(read_layer(skin.path, installed=True))
    return [each for each in layers if find_base(each.manifest.base, each.path, home) == path]


def _set(own: Layer, settings: Mapping[str, str], home: Path) -> Path:
    """Write settings into an installed skin, and return its folder. A file becomes a folder."""
    files, old = skin_files(own.path), own.files.get(names.MANIFEST)
    if old is None and own.base and not own.files.keys() & {names.SHEET, names.BOARD}:
        settings = {"base": own.base, **settings}
    manifest = with_settings(old, settings).read()
    if is_lone(files, own.path):
        ((role, file),) = own.files.items()
        contents = {names.stem_for(role) + own.path.suffix.lower(): file.read(MAX_PHOTO_BYTES)}
        contents[names.MANIFEST] = manifest
    else:
        used = {file.place for file in own.files.values()}
        folders = [file.folder for file in files if file.place in used]
        beside = posixpath.join(posixpath.commonpath(folders), names.MANIFEST)
        name = next((file.name for file in files if old and file.place == old.place), beside)
        if own.path.is_dir():
            write_atomically(own.path / name, manifest)
            return own.path
        contents = {file.name: file.read(MAX_PHOTO_BYTES) for file in files} | {name: manifest}
    stem = own.path.stem
    is_free = find_by_name(stem, own.path.parent) == own.path
    folder = install_files(stem if is_free else free_name(stem, home), contents, home).path
    with _refusing(own.path):
        remove(own.path)
    return folder


@contextlib.contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise as_skin_error(file_error(error, path)) from error
