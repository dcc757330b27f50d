"""Reads files within a limit and as people save them, and writes them whole or not at all."""

import contextlib
import errno
import itertools
import json
import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from sweeper.errors import FileError, FormatError, SweeperError
from sweeper.platforms import host

_RETRY_SECONDS = 0.025


def file_error(error: OSError, path: object) -> FileError:
    """Turn an OSError into a FileError. The common causes get wording that can be translated."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        refusal = FileError("there is no such file or folder")
    elif isinstance(error, IsADirectoryError):
        refusal = FileError("this is a folder, not a file")
    elif host.is_in_use(error):
        refusal = FileError("another program is using it")
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        refusal = FileError("the system does not allow access, or it is read-only")
    elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        refusal = FileError("the disk is full")
    else:
        refusal = FileError("the system reports: {cause}", cause=error.strerror or error)
    return refusal.at(file=path)


@contextlib.contextmanager
def as_file_error(path: object) -> Iterator[None]:
    """Raise any OSError of the block as a FileError, and have any refusal name `path`."""
    try:
        yield
    except OSError as error:
        raise file_error(error, path) from error
    except SweeperError as error:
        raise error.at(file=path) from None


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a whole file. One of more than `limit` bytes is refused unread."""
    with as_file_error(path):
        if path.is_dir():
            raise IsADirectoryError
        if (size := path.stat().st_size) <= limit:
            with path.open("rb") as file:
                # A pipe states no size, so only reading it shows whether it is within the limit.
                if len(data := file.read((size or limit) + 1)) <= limit:
                    return data
        raise too_large(limit)


def too_large(limit: int) -> FormatError:
    size = f"{limit >> 20} MB" if limit >= 1 << 20 else f"{limit >> 10} KB"
    return FormatError("the file is larger than the limit of {size}", size=size)


def make_folder(folder: Path) -> None:
    """Make a folder and those above it, unless it exists."""
    with as_file_error(folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise FileError("this is a file, where a folder is needed") from None


def unused_path(path: Path) -> Path:
    """Return `path` if that name is free, or else the first free one with -2, -3 and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def decode(data: bytes) -> str:
    """Read UTF-8, or UTF-16 as Notepad saves it. A byte of any other encoding becomes �."""
    return data.decode(json.detect_encoding(data), errors="replace")


def decode_name(raw: bytes) -> str:
    """Other programs state no encoding for a name, so this tries UTF-8, GBK and Latin-1 in turn."""
    # GBK would read `ül` as one character, so single accents among plain letters rule it out.
    plain, accented = (len(re.findall(sign, raw)) for sign in (rb"[A-Za-z]", rb"[\xc0-\xff]"))
    is_western = plain > accented and not re.search(rb"[\x80-\xff]{2}|[\x80-\xbf]", raw)
    for encoding in ("utf-8",) if is_western else ("utf-8", "gbk"):
        with contextlib.suppress(UnicodeDecodeError):
            return raw.decode(encoding)
    return raw.decode("latin-1")


def move(source: Path, target: Path, wait_seconds: float = 1) -> None:
    """Rename a file or a folder, replacing a file that has the new name."""
    _retry_while_in_use(lambda: source.replace(target), wait_seconds)


def remove(path: Path) -> None:
    """Delete a file if it exists."""
    _retry_while_in_use(lambda: path.unlink(missing_ok=True), 1)


def _retry_while_in_use(action: Callable[[], object], seconds: float) -> None:
    """On Windows a virus scanner holds each new file for a moment, which blocks any change."""
    for _attempt in range(int(seconds / _RETRY_SECONDS)):
        try:
            action()
            return
        except OSError as error:
            if not host.may_be_in_use(error):
                raise
        time.sleep(_RETRY_SECONDS)
    action()


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one as it was.

    With `durable`, this waits until the data is on the disk. That is slow, so turn it off for a
    cache or when writing thousands of files.
    """
    draft = path.parent / f".sweeper-{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        raise file_error(error, path) from error
    finally:
        # This also covers Ctrl+C, which would otherwise leave the draft behind.
        with contextlib.suppress(OSError):
            draft.unlink()
