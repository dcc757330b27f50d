"""sweeper blocks: open the falling-block game."""

from typing import TYPE_CHECKING

from sweeper.blocks.modes import MODES
from sweeper.cli.window import add_window_options, open_window

if TYPE_CHECKING:
    import argparse

    from sweeper.ui.main_window import App


def add_arguments(parser: "argparse.ArgumentParser") -> None:
    parser.add_argument(
        "--mode", type=str.lower, choices=MODES, help="without it, the last game or mode goes on"
    )
    add_window_options(parser)


def run(args: "argparse.Namespace") -> int:
    def fill(app: "App") -> None:
        from sweeper.ui.blocks.screen import BlocksScreen

        app.show(lambda app: BlocksScreen(app, args.mode, args.seed))

    return open_window(fill, args.skin, args.lang)
