"""The `import` command."""

import argparse

from sweeper.cli import options
from sweeper.cli.output import ProgressLine, add_json_option, complain, print_json
from sweeper.errors import SweeperError, printable
from sweeper.storage.history import History
from sweeper.storage.paths import data_dir
from sweeper.storage.players import current_player
from sweeper.storage.settings import Settings
from sweeper.storage.transfer import Counts, Importer
from sweeper.text.transfers import import_notes, unpacking_advice

_MAX_NAMES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=options.path,
        metavar="PATH",
        help="a replay, a .zip or .evfs of replays, or a folder to search",
    )
    parser.add_argument(
        "--mine",
        action="store_true",
        help="count the players of these games as you, in best times and statistics",
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    progress = ProgressLine("files")

    def refuse(error: SweeperError) -> None:
        progress.clear()
        complain(error)

    def carry_on() -> bool:
        progress.show(counts.done, counts.total)
        return True

    home = data_dir()
    you = current_player(Settings(home))
    importer = Importer(refuse, carry_on, lambda: you)
    counts = importer.counts
    with History(home) as history:
        try:
            importer.run(history, args.paths, you)
        finally:
            progress.clear()
        if args.mine:
            for name in counts.players:
                history.count_as_own(name, you)
        own = {player.name for player in history.imported_players() if player.owner}
    if args.json:
        keys = ("added", "present", "refused", "unplayed", "players")
        print_json(
            {key: getattr(counts, key) for key in keys} | {"skipped": counts.skipped.total()}
        )
        if advice := unpacking_advice(counts):
            complain(advice)
    else:
        _print_counts(counts, own)
    return 1 if counts.refused else 0


def _print_counts(counts: Counts, own: set[str]) -> None:
    unplayed = f", {counts.unplayed} with a board but no game" if counts.unplayed else ""
    print(
        f"{counts.added} added, {counts.present} already present, "
        f"{counts.refused} refused{unplayed}"
    )
    for note in import_notes(counts):
        print(note)
    others = [name for name, _games in counts.players.most_common() if name not in own]
    if others:
        names = ", ".join(printable(name) or "(no name)" for name in others[:_MAX_NAMES])
        more = f" and {len(others) - _MAX_NAMES} more" if len(others) > _MAX_NAMES else ""
        print(f"Listed apart from your own games: {names}{more}")
        print("If these games are yours, import them again with --mine.")
