"""`sweeper export`: the whole history as .sweep files."""

import argparse

from sweeper.cli import options
from sweeper.cli.output import ProgressLine, complain, counted
from sweeper.errors import printable
from sweeper.storage.paths import HISTORY_FILE, data_dir
from sweeper.storage.transfer import export_all
from sweeper.text.transfers import rescue_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=options.path, metavar="DIR", help="made if it is missing")


def run(args: argparse.Namespace) -> int:
    home, progress = data_dir(), ProgressLine("games")
    try:
        games, training_files, rescued = export_all(home, args.folder, progress=progress.show)
    finally:
        progress.clear()
    if games or training_files or rescued:
        training = " and the results of drills" if training_files else ""
        print(f"Exported {counted(games, 'game')}{training} to {printable(args.folder)}")
    else:
        print("No games yet, so there is nothing to export.")
    if not rescued:
        return 0
    state = "damaged" if (home / HISTORY_FILE).exists() else "missing"
    complain(f"{home / HISTORY_FILE}: the history is {state}. {' '.join(rescue_notes(rescued))}")
    if state == "damaged":
        complain("To mend it, open Sweeper, or move that file away and import the exported folder.")
    return 0 if rescued.complete else 1
