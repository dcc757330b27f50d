"""Reads the files of a .zip into memory, without trusting the sizes that it states.

Both replays and skins come in zips. The caller limits how many files it takes, and how large.
"""

import contextlib
import io
import re
import stat
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from sweeper.errors import FormatError
from sweeper.files import decode_name

_MAX_LIST_BYTES = 16 << 20
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# zipfile bounds its output for these two methods only. For any other it unpacks all that it has
# read in one go, and a few hundred bytes can hold gigabytes, so it is fed a few bytes at a time.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_PIECE_BYTES = 32


class Member(NamedTuple):
    """A member can be read for as long as the zip's own file is open."""

    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo
    name: str
    """The path inside the zip has forward slashes. It may lead outside, as `../x` does."""

    @property
    def size(self) -> int:
        """The zip states this size, and `read` never returns more."""
        return self.entry.file_size

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.entry.external_attr >> 16)

    def read(self, size: int = -1) -> bytes:
        """Read the start, or the whole file. For that, the caller checks the file's size first."""
        # Reading past the end makes a zip verify its checksum.
        size = self.size + 1 if size < 0 else size
        if self.entry.flag_bits & _ENCRYPTED:
            raise FormatError("it has a password; unpack the archive, and use the folder")
        piece = None if self.entry.compress_type in _BOUNDED_METHODS else _PIECE_BYTES
        data = bytearray()
        with _as_format_error(), cast(zipfile.ZipExtFile, self.archive.open(self.entry)) as file:
            file.MIN_READ_SIZE = piece or file.MIN_READ_SIZE
            while len(data) < size and (more := file.read(piece or size - len(data))):
                data += more
        return bytes(data[:size])


def members(file: IO[bytes]) -> list[Member]:
    """Return the files of a zip, in its own order and without its folders. Raises FormatError."""
    reader = _ListLimit(cast(io.RawIOBase, file))
    with _as_format_error():
        archive = zipfile.ZipFile(reader)
    reader.listed = True
    found = (Member(archive, entry, _name(entry)) for entry in archive.infolist())
    return [member for member in found if not member.name.endswith("/")]


class _ListLimit(io.BufferedReader):
    """Refuses a .zip file whose list of members is too long to hold in memory."""

    listed = False

    def read(self, size: int | None = -1) -> bytes:
        # zipfile reads the whole list with one call, and has no limit of its own.
        if not self.listed and size and size > _MAX_LIST_BYTES:
            raise FormatError("the archive's list of files is over the limit of 16 MB")
        return super().read(size)


def _name(entry: zipfile.ZipInfo) -> str:
    """A name that is not marked as UTF-8 is in the code page of the computer that packed it."""
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_NAME:
        # After a wrong guess, a character's second byte can stand before the dot as a backslash.
        name = re.sub(r"\\(?=\.\w+$)", "\ufffd", decode_name(name.encode("cp437")))
    return name.replace("\\", "/")


@contextlib.contextmanager
def _as_format_error() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (RuntimeError, UnicodeDecodeError, MemoryError):
        raise FormatError(
            "it is packed in a way that Sweeper cannot read; unpack the archive, and use the folder"
        ) from None
    except Exception:  # zipfile and its decompressors share no narrower class.
        raise FormatError("the archive is damaged or cut short") from None
