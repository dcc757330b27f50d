"""Reads and writes games in Sweeper's own format and in those of other programs."""

from sweeper.formats.finding import Found, find_files
from sweeper.formats.reading import (
    ARCHIVES,
    CLOSED_ARCHIVES,
    EXTENSIONS,
    format_of,
    parse_game,
    read_game,
    read_record,
)
from sweeper.formats.recording import correct_forgiving_mode
from sweeper.formats.writing import (
    WRITTEN_EXTENSIONS,
    encode,
    obstacle,
    write_record,
    written_extension,
)

__all__ = [
    "ARCHIVES",
    "CLOSED_ARCHIVES",
    "EXTENSIONS",
    "WRITTEN_EXTENSIONS",
    "Found",
    "correct_forgiving_mode",
    "encode",
    "find_files",
    "format_of",
    "obstacle",
    "parse_game",
    "read_game",
    "read_record",
    "write_record",
    "written_extension",
]
