"""Read any file that holds a game or a board. The extension chooses the format."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from sweeper import files
from sweeper.errors import FormatError, RuleError, SweeperError, excerpt
from sweeper.formats import avf, evf, mbf, mvf, rawvf, rmv
from sweeper.mines.game import Minesweeper
from sweeper.record import MOST_BYTES, Record

if TYPE_CHECKING:
    from sweeper.blocks.game import Blocks

Game: TypeAlias = "Minesweeper | Blocks"

MOST_FOREIGN_BYTES = 16 << 20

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
_ENCRYPTED = ".mvr"


def read_record(path: Path) -> Record:
    """The Record in a file, with every move checked. A refusal names the file."""
    return read_game(path).record


def read_game(path: Path) -> Game:
    """The game in a file, played to its last move."""
    try:
        extension = path.suffix.lower()
        _check_extension(path, extension)
        limit = MOST_BYTES if extension == ".sweep" else MOST_FOREIGN_BYTES
        return parse_game(files.read_bytes(path, limit), extension)
    except SweeperError as error:
        raise error.at(file=path) from None


def parse_game(data: bytes, extension: str) -> Game:
    """The game in the contents of a file with one of EXTENSIONS."""
    if not data:
        raise FormatError("the file is empty")
    try:
        if extension == ".sweep":
            return _play(Record.parse(files.decode(data)))
        return _parse_foreign(data, extension)
    except FormatError:
        true_extension = _recognise(data)
        if true_extension and _READERS.get(true_extension) != _READERS.get(extension):
            raise FormatError(
                "the name ends in {extension}, but the contents are those of a {true} file",
                extension=extension,
                true=true_extension,
            ) from None
        raise


def format_of(path: Path) -> str:
    """The name of a file's format: its extension, but `rawvf` for `.txt`."""
    name = path.suffix.lower().removeprefix(".")
    return "rawvf" if name == "txt" else name


def is_game_file(path: Path) -> bool:
    """Whether a file found in a folder is meant to hold a game or a board."""
    extension = path.suffix.lower()
    if path.name.startswith("._"):
        # macOS leaves one of these beside every file that it copies to a foreign disk.
        return False
    if extension != ".txt":
        return extension in (*EXTENSIONS, _ENCRYPTED)

    try:
        with path.open("rb") as file:
            return rawvf.recognise(file.read(rawvf.LONGEST_HEADER))
    except OSError:
        return True  # Reading it will name the cause.


def _check_extension(path: Path, extension: str) -> None:
    if extension in EXTENSIONS:
        return
    try:
        path.stat()
    except OSError as error:
        raise files.file_error(error, path) from None
    if path.is_dir():
        raise files.file_error(IsADirectoryError(), path)
    if extension == _ENCRYPTED:
        raise FormatError(
            "the .mvr files of Minesweeper X are encrypted and cannot be read; "
            "a .rawvf copy of the game can"
        )
    raise FormatError(
        "'{name}' does not end in one of: {known}",
        name=excerpt(path.name),
        known=" ".join(EXTENSIONS),
    )


def _play(record: Record) -> Game:
    game: Game
    if record.game == "blocks":
        from sweeper.blocks.game import Blocks

        game = Blocks.from_record(record)
    else:
        game = Minesweeper.from_record(record)
    if game.record == record:
        # The parsed Record knows its line numbers, which a later refusal of its header names.
        game.record = record
    return game


def _parse_foreign(data: bytes, extension: str) -> Minesweeper:
    try:
        return _READERS[extension](data)
    except RuleError as error:
        raise FormatError("the file holds an impossible game: {cause}", cause=error) from None


def _recognise(data: bytes) -> str | None:
    """The extension that some refused contents should have had, where they show it."""
    signatures = {
        b"*rmv": ".rmv",
        b"\x11Minesweeper": ".mvf",
        b"PK\3\4": ".zip",
        b"Rar!": ".rar",
        b"\x89PNG": ".png",
        b"GIF8": ".gif",
    }
    for signature, extension in signatures.items():
        if data.startswith(signature):
            return extension
    if files.decode(data[:64]).lstrip().lower().startswith("sweep "):
        return ".sweep"
    tests = {
        ".rawvf": rawvf.recognise,
        ".avf": avf.recognise,
        ".mbf": mbf.recognise,
        ".evf": evf.recognise,
    }
    return next((extension for extension, test in tests.items() if test(data)), None)
