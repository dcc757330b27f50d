"""`sweeper export`: the whole history as .sweep files."""

import argparse
from pathlib import Path

from sweeper.cli import options
from sweeper.cli.output import Progress, complain, counted
from sweeper.errors import FileError, printable
from sweeper.files import file_error
from sweeper.storage.database import DamagedError
from sweeper.storage.exports import export
from sweeper.storage.history import History
from sweeper.storage.paths import data_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=options.path, metavar="DIR", help="made if it is missing")


def run(args: argparse.Namespace) -> int:
    written = status = 0
    with History(data_dir()) as history:
        total = history.count()
        if not total:
            print("No games yet, so there is nothing to export.")
            return 0
        _make_folder(args.folder)
        progress = Progress("games")
        try:
            for game in history.games():
                try:
                    written += export(history, game, args.folder)
                except DamagedError as error:
                    progress.clear()
                    complain(error)
                    status = 1
                progress.show(written, total)
        finally:
            progress.clear()
    print(f"Exported {counted(written, 'game')} to {printable(args.folder)}")
    return status


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise FileError("this is a file, where a folder is needed").at(file=folder) from None
    except OSError as error:
        raise file_error(error, folder) from error
