"""Reads any file that holds a game or a board. The extension chooses the format."""

import os
from pathlib import Path

from sweeper import files
from sweeper.engines import game_from_record
from sweeper.errors import FormatError, RuleError, SweeperError
from sweeper.formats import avf, evf, mbf, mvf, rawvf, rmv
from sweeper.game import Game
from sweeper.mines.game import Minesweeper
from sweeper.record import MAX_BYTES, Record

MAX_FOREIGN_BYTES = 16 << 20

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

_SIGNATURES = {
    b"*rmv": ".rmv",
    b"\x11Minesweeper": ".mvf",
    b"PK\3\4": ".zip",
    b"Rar!": ".rar",
    b"7z\xbc\xaf": ".7z",
    b"\x89PNG": ".png",
    b"GIF8": ".gif",
}


def read_record(path: Path) -> Record:
    """Read the Record in a file, and check every move. A refusal names the file."""
    return read_game(path).record


def read_game(path: Path) -> Game:
    """Read the game in a file, and play it to its last move."""
    try:
        return parse_game(read_contents(path), path.suffix.lower())
    except SweeperError as error:
        raise error.at(file=path) from None


def read_contents(path: Path) -> bytes:
    """A file that cannot hold a game, by its name or its size, is refused unread."""
    extension = path.suffix.lower()
    if extension not in EXTENSIONS and os.path.exists(path) and not os.path.isdir(path):
        raise _unreadable(extension)
    return files.read_bytes(path, size_limit(extension))


def size_limit(extension: str) -> int:
    return MAX_BYTES if extension == ".sweep" else MAX_FOREIGN_BYTES


def parse_game(data: bytes, extension: str) -> Game:
    if extension not in EXTENSIONS:
        raise _unreadable(extension)
    if not data:
        raise FormatError("the file is empty")
    try:
        if extension == ".sweep":
            return _play(Record.parse(files.decode(data)))
        return _parse_foreign(data, extension)
    except FormatError:
        true_extension = _recognise(data)
        if true_extension and _READERS.get(true_extension) != _READERS.get(extension):
            raise _misnamed(extension, true_extension) from None
        raise


def check_signature(start: bytes, extension: str) -> None:
    """Refuse a file whose first bytes are those of another format than its name says."""
    if (true_extension := _signed_as(start)) not in (None, extension):
        raise _misnamed(extension, true_extension)


def format_of(path: Path) -> str:
    """Return the name of a file's format: its extension, but `rawvf` for `.txt`."""
    name = path.suffix.lower().removeprefix(".")
    return "rawvf" if name == "txt" else name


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


def _misnamed(extension: str, true_extension: str | None) -> FormatError:
    if true_extension in CLOSED_ARCHIVES:
        return _unreadable(true_extension)
    return FormatError(
        "the name ends in {extension}, but the contents are those of a {true} file",
        extension=extension,
        true=true_extension,
    )


def _play(record: Record) -> Game:
    game = game_from_record(record)
    if game.record == record:
        # The parsed Record knows its line numbers, which a later refusal of its header names.
        game.record = record
    return game


def _parse_foreign(data: bytes, extension: str) -> Minesweeper:
    try:
        return _READERS[extension](data)
    except RuleError as error:
        raise FormatError("the file holds an impossible game: {cause}", cause=error) from None


def _signed_as(data: bytes) -> str | None:
    return next((end for start, end in _SIGNATURES.items() if data.startswith(start)), None)


def _recognise(data: bytes) -> str | None:
    """Return the extension that some refused contents should have had, where they show it."""
    if signed := _signed_as(data):
        return signed
    if files.decode(data[:64]).lstrip().lower().startswith("sweep "):
        return ".sweep"
    tests = {
        ".rawvf": rawvf.recognise,
        ".avf": avf.recognise,
        ".mbf": mbf.recognise,
        ".evf": evf.recognise,
    }
    return next((extension for extension, test in tests.items() if test(data)), None)
