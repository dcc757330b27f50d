"""The `convert` command."""

import argparse
import os
from functools import partial
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.formats import WRITTEN_EXTENSIONS, read_record, write_record
from sweeper.formats.writing import written_extension
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import Group, Sprites, load_sprites
from sweeper.storage.paths import data_dir
from sweeper.storage.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN", help="a replay, save or board")
    parser.add_argument(
        "target",
        type=Path,
        metavar="OUT",
        help=f"its extension chooses the format: {' '.join(WRITTEN_EXTENSIONS)}",
    )
    parser.add_argument(
        "--skin", metavar="NAME_OR_PATH", help="the skin of a GIF (default: the one you play in)"
    )


def run(args: argparse.Namespace) -> int:
    written_extension(args.target)
    if all(map(os.path.exists, (args.source, args.target))) and args.source.samefile(args.target):
        args.usage_error("IN and OUT are the same file, whose original would be lost")
    home = data_dir()
    sprites = partial(load_sprites, args.skin, home) if args.skin else partial(_played_in, home)
    write_record(read_record(args.source), args.target, sprites)
    return 0


def _played_in(home: Path, group: Group, size: int) -> Sprites:
    """As in the window, a remembered skin that is gone or broken gives way to the default."""
    try:
        return load_sprites(Settings(home).skin or DEFAULT_SKIN, home, group, size)
    except SweeperError:
        return load_sprites(DEFAULT_SKIN, home, group, size)
