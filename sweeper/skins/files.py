"""The files of a skin, the same whether they lie in a folder, in a zip or alone."""

import io
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PIL import Image

from sweeper.errors import SweeperError, excerpt
from sweeper.files import file_error, read_bytes
from sweeper.formats import zips
from sweeper.skins import names
from sweeper.skins.drawing import encode
from sweeper.skins.find import MAX_FILES, SkinError, scan_folder

MAX_FILE_BYTES = 32 << 20
MAX_PHOTO_BYTES = 160 << 20
MAX_ZIP_BYTES = 64 << 20


@dataclass(frozen=True, eq=False)
class File:
    """`name` is the path inside the skin, and `place` the one to show in a message."""

    name: str
    place: str
    size: int
    reader: Callable[[], bytes]
    is_derived: bool = False
    """A derived file is a PNG that was made from the named one, such as a piece of a sheet."""
    decoded: dict[int, Image.Image] = field(default_factory=dict)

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
        try:
            return self.reader()
        except SweeperError as error:
            raise error.at(file=self.place) from None

    def derived(self, picture: Image.Image) -> "File":
        data = encode(picture)
        return File(self.name, self.place, len(data), lambda: data, is_derived=True)


Roles = dict[str, File]
"""Files by what they are, as `names.role_of` tells it."""


def by_role(files: Iterable[File]) -> Roles:
    """The files that have our names."""
    ordered = sorted(files, key=lambda file: names.preference(file.name), reverse=True)
    return {
        role: file for file in ordered if not file.folder and (role := names.role_of(file.name))
    }


def in_memory(name: str, place: str, data: bytes) -> File:
    return File(name, place, len(data), lambda: data)


def file_at(path: Path) -> File:
    try:
        return _on_disk(path.name, str(path), path.stat().st_size)
    except OSError as error:
        raise file_error(error, path) from error


def is_lone(files: list[File], path: Path) -> bool:
    """Whether the path is a single file, and neither a folder nor a zip."""
    return [file.place for file in files] == [str(path)]


def skin_files(path: Path) -> list[File]:
    try:
        if path.is_dir():
            found = scan_folder(path).items()
            files = [_on_disk(name, os.path.join(path, name), s.st_size) for name, s in found]
            _check_count(len(files))
        elif not path.is_file():
            raise SkinError("no skin lies at this path")
        elif path.suffix.lower() == ".zip" or _starts_as_zip(path):
            files = _zip_files(path)
        else:
            return [file_at(path)]
        return sorted(files, key=lambda file: file.name)
    except OSError as error:
        raise file_error(error, path) from error
    except SweeperError as error:
        raise error.at(file=path) from None


def _on_disk(name: str, place: str, size: int) -> File:
    return File(name, place, size, partial(read_bytes, Path(place), MAX_PHOTO_BYTES))


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        raise SkinError("a skin may hold {count} files at most", count=MAX_FILES)


def _starts_as_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\3\4"


def _zip_files(path: Path) -> list[File]:
    members = zips.members(io.BytesIO(read_bytes(path, MAX_ZIP_BYTES)))
    _check_count(len(members))
    if sum(member.size for member in members) > MAX_ZIP_BYTES:
        raise SkinError("the zip unpacks to more than {size} MB", size=MAX_ZIP_BYTES >> 20)
    files = []
    for member in members:
        parts = [part for part in member.name.split("/") if part not in ("", ".")]
        if member.is_link or ".." in parts or re.match(r"/|[A-Za-z]:", member.name):
            raise SkinError("the entry {name} leads outside the folder", name=excerpt(member.name))
        if parts and not any(map(names.is_system_file, parts)):
            files.append(File("/".join(parts), f"{path}/{member.name}", member.size, member.read))
    return files
