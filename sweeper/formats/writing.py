"""Writes a game in the format that a file's extension names."""

from pathlib import Path
from typing import TYPE_CHECKING

from sweeper import files
from sweeper.errors import FormatError
from sweeper.formats import evf, mbf, rawvf
from sweeper.formats.reading import MAX_FOREIGN_BYTES
from sweeper.formats.recording import too_long
from sweeper.mines import Kind, Minesweeper
from sweeper.record import Record

if TYPE_CHECKING:
    from sweeper.formats.gif import LoadSprites

WRITTEN_EXTENSIONS = (".sweep", ".evf", ".rawvf", ".mbf", ".gif")
_ALIASES = {".abf": ".mbf", ".txt": ".rawvf"}
# Two formats keep a side in one byte, and a picture needs some pixels for each cell.
_LONGEST_SIDE = 255


def written_extension(path: Path) -> str:
    """Return which of WRITTEN_EXTENSIONS a file name asks for."""
    extension = _ALIASES.get(path.suffix.lower(), path.suffix.lower())
    if extension not in WRITTEN_EXTENSIONS:
        known = " ".join(WRITTEN_EXTENSIONS)
        raise FormatError("the name does not end in one of: {known}", known=known).at(file=path)
    return extension


def write_record(record: Record, path: Path, sprites: "LoadSprites") -> None:
    """Write the whole file or nothing. Only a GIF calls `sprites`."""
    with files.as_file_error(path):
        files.write_atomically(path, encode(record, written_extension(path), sprites))


def encode(record: Record, extension: str, sprites: "LoadSprites") -> bytes:
    if extension == ".sweep":
        return record.text().encode()
    if reason := obstacle(record, extension):
        raise reason
    game = Minesweeper.from_record(record)
    assert game.board.layout
    if extension == ".mbf":
        return mbf.write(game.board.layout)
    if extension == ".gif":
        from sweeper.formats import gif

        return gif.write(game, sprites)
    data = (evf.write if extension == ".evf" else rawvf.write)(game, game.board.layout)
    if len(data) > MAX_FOREIGN_BYTES:
        # Sweeper would refuse to read this file.
        raise too_long(extension)
    return data


def obstacle(record: Record, extension: str) -> FormatError | None:
    """Say why a format cannot hold a game. That one is too long shows only when it is written."""
    if extension == ".sweep":
        return None
    if record.game != "mines":
        return FormatError("only a .sweep file can hold a game of Blocks")
    game = Minesweeper.from_record(record, 0)
    rows, cols = game.difficulty.size
    if extension != ".rawvf" and max(rows, cols) > _LONGEST_SIDE:
        return FormatError(
            "{extension} holds boards up to {most}×{most}, and this one is {cols}×{rows}",
            extension=extension,
            most=_LONGEST_SIDE,
            cols=cols,
            rows=rows,
        )
    if not any(move.kind == Kind.LAY for move in record.moves):
        return FormatError("the mines are not laid until the first cell is opened")
    if extension not in (".evf", ".gif"):
        return None
    # A click on a flag is an `open` too, so only playing tells whether a cell was opened.
    for move in record.moves:
        game.play(move)
        if game.board.opened or game.board.exploded:
            return None
    return FormatError("there is no replay yet, as no cell was opened")
