"""sweeper blocks: open the falling-block game."""

import argparse

from sweeper.blocks import MODES
from sweeper.cli.options import add_window_options
from sweeper.cli.window import open_window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mode", type=str.lower, choices=MODES, help="without it, the last game or mode goes on"
    )
    add_window_options(parser)


def run(args: argparse.Namespace) -> int:
    return open_window(
        lambda window: window.show_blocks(args.mode, args.seed), args.skin, args.lang, args.player
    )
