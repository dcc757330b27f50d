"""Reads any file that holds a game or a board. The extension chooses the format."""

import os
from pathlib import Path

from sweeper import files
from sweeper.engines import game_from_record
from sweeper.errors import FormatError, RuleError, SweeperError
from sweeper.formats import avf, evf, mbf, mvf, rawvf, rmv
from sweeper.game import Game
from sweeper.record import MAX_BYTES, Record

MAX_FOREIGN_BYTES = 16 << 20
MAX_HELD_BYTES = 64 << 20
"""An .evfs, or a .zip inside another, is held in memory while it is searched."""

# Most of these formats have no signature, so the extension chooses the reader.
_READERS = {
    ".avf": avf.read,
    ".rmv": rmv.read,
    ".mvf": mvf.read,
    ".evf": evf.read,
    ".rawvf": rawvf.read,
    ".txt": rawvf.read,
    ".mbf": mbf.read,
    ".abf": mbf.read,
}
EXTENSIONS = (".sweep", *_READERS)
ARCHIVES = (".zip", ".evfs")
"""These hold many games, so they can be imported but not opened as one."""
CLOSED_ARCHIVES = (".rar", ".7z")
"""The standard library cannot unpack these."""
ENCRYPTED = ".mvr"
TRAINING = ".training"
ONLY_IMPORTED = (*ARCHIVES, TRAINING)

_SIGNATURES = {
    b"sweep ": ".sweep",
    b"PK\3\4": ".zip",
    b"Rar!": ".rar",
    b"7z\xbc\xaf": ".7z",
    b"\x89PNG": ".png",
    b"GIF8": ".gif",
}


def read_game(path: Path) -> Game:
    """Read the game in a file, and play it to its last move. A refusal names the file."""
    with files.as_file_error(path):
        return parse_game(contents(path), path.suffix.lower())


def contents(path: Path) -> bytes:
    """A file that cannot hold a game, by its name or its size, is refused unread."""
    extension = path.suffix.lower()
    if extension not in EXTENSIONS and os.path.exists(path) and not os.path.isdir(path):
        raise _unreadable(extension)
    return files.read_bytes(path, size_limit(path))


def size_limit(path: Path) -> int:
    if path.suffix.lower() in ARCHIVES:
        return MAX_HELD_BYTES
    return MAX_BYTES if path.suffix.lower() in (".sweep", TRAINING) else MAX_FOREIGN_BYTES


def parse_game(data: bytes, extension: str) -> Game:
    if extension not in EXTENSIONS:
        raise _unreadable(extension)
    if not data:
        raise FormatError("the file is empty")
    try:
        return _parse_own(data) if extension == ".sweep" else _parse_foreign(data, extension)
    except FormatError:
        check_signature(data, extension)
        for other, read in _READERS.items():
            if read is not _READERS.get(extension):
                try:
                    read(data)
                except SweeperError:
                    continue
                raise _misnamed(extension, other) from None
        raise


def check_signature(data: bytes, extension: str) -> None:
    """Refuse a file whose first bytes are those of another format than its name says."""
    for start, signed in _SIGNATURES.items():
        if data.startswith(start) and signed != extension:
            raise _unreadable(signed) if signed in CLOSED_ARCHIVES else _misnamed(extension, signed)


def _unreadable(extension: str) -> FormatError:
    if extension == ENCRYPTED:
        return FormatError(
            "the .mvr files of Minesweeper X are encrypted and cannot be read; "
            "a .rawvf copy of the game can"
        )
    if extension in ARCHIVES:
        return FormatError("this is an archive of games, not one game; import it")
    if extension in CLOSED_ARCHIVES:
        return FormatError(
            "Sweeper cannot unpack a {extension} archive; "
            "unpack it with a program such as 7-Zip, and import the folder",
            extension=extension,
        )
    return FormatError("the name does not end in one of: {known}", known=" ".join(EXTENSIONS))


def _misnamed(extension: str, true_extension: str) -> FormatError:
    return FormatError(
        "the name ends in {extension}, but the contents are those of a {true} file",
        extension=extension,
        true=true_extension,
    )


def _parse_own(data: bytes) -> Game:
    record = Record.parse(files.decode(data))
    game = game_from_record(record)
    if game.record == record:
        # The parsed Record knows its line numbers, which a later refusal of its header names.
        game.record = record
    return game


def _parse_foreign(data: bytes, extension: str) -> Game:
    try:
        return _READERS[extension](data)
    except RuleError as error:
        raise FormatError("the file holds an impossible game: {cause}", cause=error) from None
