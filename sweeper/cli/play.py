"""sweeper play: open Minesweeper."""

import argparse
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from sweeper.cli import options
from sweeper.cli.window import open_window
from sweeper.mines.challenge import DAILY_LEVELS, Challenge, daily_challenge, read_code
from sweeper.storage.settings import Settings

if TYPE_CHECKING:
    from sweeper.ui.main_window import MainWindow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a save, replay, board or position"
    )
    parser.add_argument("--daily", action="store_true", help="today's board; beginner by default")
    parser.add_argument("--challenge", metavar="CODE", help="the board of a challenge code")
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
    kind = options.chosen_kind(args)
    challenge = _chosen_challenge(args)
    loaded = None
    if args.file:
        from sweeper.ui.services.loading import load_file

        loaded = load_file(args.file)

    def fill(window: "MainWindow") -> None:
        from sweeper.ui.mines.session import Start

        if args.cell:
            window.services.settings.override(Settings.cell, args.cell)
        if challenge:
            window.show_mines(Start(record=challenge.record()))
        else:
            window.show_mines(Start(size, kind, args.seed))
        if loaded:
            from sweeper.ui.transfer.opening import show_loaded

            window.root.update_idletasks()
            show_loaded(window.services, loaded)

    return open_window(fill, args.skin, args.lang, args.player)


def _chosen_challenge(args: argparse.Namespace) -> Challenge | None:
    if not args.daily and args.challenge is None:
        return None
    if args.file or args.size or args.no_guess or args.seed is not None:
        args.usage_error("a challenge brings its own board: leave out what chooses another")
    if args.challenge is not None:
        if args.daily or args.level:
            args.usage_error("--challenge brings its own board: leave out --daily and --level")
        return read_code(args.challenge)
    level = args.level or "beginner"
    if level not in DAILY_LEVELS:
        args.usage_error(f"--daily has these levels: {', '.join(DAILY_LEVELS)}")
    return daily_challenge(date.today().isoformat(), level)
