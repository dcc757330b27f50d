"""Reading the members of a .zip in memory, without trusting the sizes that it states."""

import contextlib
import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, cast

from sweeper.errors import FormatError
from sweeper.formats import names

_MAX_LIST_BYTES = 16 << 20
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# zipfile unpacks whatever it has read of these two methods in one go. A few hundred bytes of
# bzip2 can hold gigabytes, so they are read in small pieces.
_PIECE_BYTES = {zipfile.ZIP_BZIP2: 32, zipfile.ZIP_LZMA: 1024}


class _Reader(io.BufferedReader):
    """A .zip file whose list of members is refused if it is too long to hold in memory."""

    listed = False

    def read(self, size: int | None = -1) -> bytes:
        # zipfile reads the whole list with one call, and has no limit of its own.
        if not self.listed and size and size > _MAX_LIST_BYTES:
            raise FormatError("the archive's list of files is over the limit of 16 MB")
        return super().read(size)


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    reader = _Reader(cast(io.RawIOBase, file))
    with _refusing():
        archive = zipfile.ZipFile(reader)
    reader.listed = True
    return archive


def name_of(member: zipfile.ZipInfo) -> str:
    """A name that is not marked as UTF-8 is in the code page of the computer that packed it."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_NAME:
        name = names.decode(name.encode("cp437"))
    # After a wrong guess, the second byte of a character can stand before the dot as a backslash.
    return re.sub(r"\\(?=\.\w+$)", "\ufffd", name).replace("\\", "/")


def read_start(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    """Up to `size` bytes of a member. If that is all of it, its checksum is verified."""
    if member.flag_bits & _ENCRYPTED:
        raise FormatError("it has a password; unpack the archive, and import the folder")
    piece = _PIECE_BYTES.get(member.compress_type)
    data = bytearray()
    with _refusing(), cast(zipfile.ZipExtFile, archive.open(member)) as file:
        file.MIN_READ_SIZE = piece or file.MIN_READ_SIZE
        while len(data) < size and (more := file.read(piece or size - len(data))):
            data += more
    return bytes(data[:size])


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (RuntimeError, UnicodeDecodeError, MemoryError):
        raise FormatError(
            "it is packed in a way that Sweeper cannot read; "
            "unpack the archive, and import the folder"
        ) from None
    except Exception:  # zipfile and its three decompressors share no narrower class.
        raise FormatError("the archive is damaged or cut short") from None
