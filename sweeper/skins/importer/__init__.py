"""Turns a photograph, a sheet, a zip or another program's tiles into a folder with our names.

`words` and `sets` guess by name, and `looks` checks each guess against the pictures.
"""

from sweeper.skins.importer.draft import Draft, convert, converted_file
from sweeper.skins.importer.grids import cut, tile_size
from sweeper.skins.importer.sheets import SHEET
from sweeper.skins.importer.source import ChoiceNeededError, Source, folder_of_tile, read_source
from sweeper.skins.importer.spelling import closest, picture_meant

__all__ = [
    "SHEET",
    "ChoiceNeededError",
    "Draft",
    "Source",
    "closest",
    "convert",
    "converted_file",
    "cut",
    "folder_of_tile",
    "picture_meant",
    "read_source",
    "tile_size",
]
