"""Reads and writes games in Sweeper's own format and in those of other programs."""

from sweeper.formats.finding import find_files
from sweeper.formats.reading import parse_game, read_game
from sweeper.formats.writing import encode, write_record

__all__ = ["encode", "find_files", "parse_game", "read_game", "write_record"]
