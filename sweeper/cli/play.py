"""sweeper play: open Minesweeper."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from sweeper.cli import options
from sweeper.cli.window import open_window
from sweeper.mines.rules import LEVELS
from sweeper.storage.settings import Settings

if TYPE_CHECKING:
    from sweeper.ui.main_window import MainWindow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a save, replay, board or position"
    )
    options.add_size_options(parser)
    options.add_kind_options(parser)
    parser.add_argument(
        "--cell", type=options.cell_size, metavar="PX", help="the size of a cell, for this run"
    )
    options.add_window_options(parser)


def run(args: argparse.Namespace) -> int:
    size = options.chosen_size(args)
    if args.file and (size or args.no_guess or args.seed is not None):
        args.usage_error("a FILE brings its own board: leave out the size, --no-guess and --seed")
    rules = options.chosen_rules(args, size or LEVELS["beginner"])
    loaded = None
    if args.file:
        from sweeper.ui.services.loading import load_file

        loaded = load_file(args.file)

    def fill(window: "MainWindow") -> None:
        from sweeper.ui.mines.session import Start

        if args.cell:
            window.services.settings.override(Settings.cell, args.cell)
        window.show_mines(Start(size, args.no_guess, args.seed, hard=rules.hard))
        if loaded:
            from sweeper.ui.transfer.opening import show_loaded

            window.root.update_idletasks()
            show_loaded(window.services, loaded)

    return open_window(fill, args.skin, args.lang, args.player)


def open_minesweeper() -> int:
    return open_window(lambda window: window.show_mines())
