"""sweeper play: open Minesweeper."""

from pathlib import Path
from typing import TYPE_CHECKING

from sweeper.cli import options
from sweeper.cli.window import add_window_options, open_window

if TYPE_CHECKING:
    import argparse

    from sweeper.ui.main_window import MainWindow


def add_arguments(parser: "argparse.ArgumentParser") -> None:
    from sweeper.cli.size import add_size_options

    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a save, replay, board or position"
    )
    add_size_options(parser)
    parser.add_argument("--no-guess", action="store_true", help="boards that logic alone can clear")
    parser.add_argument(
        "--hard",
        action="store_true",
        help="with --no-guess: boards that need harder logic",
    )
    parser.add_argument(
        "--cell", type=options.cell_size, metavar="PX", help="the size of a cell, for this run"
    )
    add_window_options(parser)


def run(args: "argparse.Namespace") -> int:
    from sweeper.cli.size import chosen_size

    size = chosen_size(args)
    if args.file and (size or args.no_guess or args.seed is not None):
        args.usage_error("a FILE brings its own board: leave out the size, --no-guess and --seed")
    if args.hard and not args.no_guess:
        args.usage_error("--hard is a grade of no-guess boards: add --no-guess")
    loaded = None
    if args.file:
        from sweeper.ui.services.loading import load_file

        loaded = load_file(args.file)

    def fill(window: "MainWindow") -> None:
        from sweeper.storage.settings import Settings
        from sweeper.ui.mines.session import Start

        if args.cell:
            window.services.settings.override(Settings.cell, args.cell)
        window.show_mines(Start(size, args.no_guess, args.seed, hard=args.hard))
        if loaded:
            from sweeper.ui.transfer.opening import show_loaded

            window.root.update_idletasks()
            show_loaded(window.services, loaded)

    return open_window(fill, args.skin, args.lang, args.player)


def open_minesweeper() -> int:
    return open_window(lambda window: window.show_mines())
