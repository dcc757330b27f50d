"""The files of a skin, the same whether they lie in a folder, in a zip or alone."""

import io
import os
import re
import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sweeper.errors import SweeperError, excerpt
from sweeper.files import file_error, read_bytes
from sweeper.skins.errors import SkinError
from sweeper.skins.find import MAX_FILES, folder_files
from sweeper.skins.names import is_system_file

MAX_FILE_BYTES = 32 << 20
MAX_PHOTO_BYTES = 160 << 20
MAX_ZIP_BYTES = 64 << 20


class File(NamedTuple):
    """`name` is the path inside the skin, and `place` the one to show in a message."""

    name: str
    place: str
    size: int
    reader: Callable[[], bytes]

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def base(self) -> str:
        """The name without its folders."""
        return self.name.rpartition("/")[2]

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        if self.size > limit:
            size = f"{limit >> 20} MB" if limit >= 1 << 20 else f"{limit >> 10} KB"
            raise SkinError("a skin's file may take {size} at most", size=size).at(file=self.place)
        return self.reader()


def in_memory(name: str, place: str, data: bytes) -> File:
    return File(name, place, len(data), lambda: data)


def file_at(path: Path) -> File:
    try:
        return _on_disk(path.name, str(path), path.stat().st_size)
    except OSError as error:
        raise as_skin_error(file_error(error, path)) from error


def is_lone(files: list[File], path: Path) -> bool:
    """Whether the path is a single file, and neither a folder nor a zip."""
    return [file.place for file in files] == [str(path)]


def skin_files(path: Path) -> list[File]:
    try:
        if path.is_dir():
            files = [
                _on_disk(name, os.path.join(path, name), status.st_size)
                for name, status in folder_files(path).items()
            ]
            _check_count(len(files))
        elif not path.is_file():
            raise SkinError("no skin lies at this path")
        elif path.suffix.lower() == ".zip" or _starts_as_zip(path):
            files = _zip_files(path)
        else:
            return [file_at(path)]
        return sorted(files, key=lambda file: file.name)
    except OSError as error:
        raise as_skin_error(file_error(error, path)) from error
    except SkinError as error:
        raise error.at(file=path) from None


def as_skin_error(error: SweeperError) -> SkinError:
    return SkinError(error.template, **error.values).at(file=error.file, line=error.line)


def _on_disk(name: str, place: str, size: int) -> File:
    return File(name, place, size, lambda: _read(Path(place), MAX_PHOTO_BYTES))


def _read(path: Path, limit: int) -> bytes:
    try:
        return read_bytes(path, limit)
    except SweeperError as error:
        raise as_skin_error(error) from error


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        raise SkinError("a skin may hold {count} files at most", count=MAX_FILES)


def _starts_as_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\3\4"


def _zip_files(path: Path) -> list[File]:
    import zipfile

    data = _read(path, MAX_ZIP_BYTES)
    # Counted in the raw bytes, since merely listing a million entries takes seconds.
    _check_count(data.count(b"PK\1\2"))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise SkinError("the zip is damaged or cut short") from error
    if sum(entry.file_size for entry in archive.infolist()) > MAX_ZIP_BYTES:
        raise SkinError("the zip unpacks to more than {size} MB", size=MAX_ZIP_BYTES >> 20)

    def unpack(entry: zipfile.ZipInfo, place: str) -> bytes:
        if entry.flag_bits & 1:
            raise SkinError("the zip needs a password; unpack it first").at(file=path)
        # The other methods unpack without a bound on memory, whatever size the entry states.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SkinError("the zip is packed in an unusual way; unpack it first").at(file=path)
        try:
            with archive.open(entry) as file:
                return file.read(entry.file_size + 1)
        except Exception as error:  # zipfile and zlib share no narrower class
            raise SkinError("the zip is damaged or cut short").at(file=place) from error

    files = []
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        is_link = stat.S_ISLNK(entry.external_attr >> 16)
        if is_link or ".." in parts or re.match(r"/|[A-Za-z]:", name):
            raise SkinError("the entry {name} leads outside the folder", name=excerpt(name))
        if parts and not name.endswith("/") and not any(map(is_system_file, parts)):
            place = f"{path}/{name}"
            reader = partial(unpack, entry, place)
            files.append(File("/".join(parts), place, entry.file_size, reader))
    return files
