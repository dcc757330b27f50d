"""The `import` command."""

import argparse

from sweeper.cli import options
from sweeper.cli.output import Progress, add_json_option, complain, print_json
from sweeper.errors import SweeperError, printable
from sweeper.formats.reading import is_game_file, read_game
from sweeper.storage.history import History
from sweeper.storage.importing import Counts, Reader, import_paths
from sweeper.storage.paths import data_dir

_MOST_NAMES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=options.path,
        metavar="PATH",
        help="a replay, or a folder to search",
    )
    parser.add_argument(
        "--mine",
        action="store_true",
        help="count the players of these games as you, in best times and statistics",
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    counts = Counts()
    progress = Progress("files")

    def refuse(error: SweeperError) -> None:
        progress.clear()
        complain(error)

    def carry_on() -> bool:
        progress.show(counts.done, counts.total)
        return True

    with History(data_dir()) as history:
        try:
            reader = Reader(read_game, is_game_file)
            import_paths(history, args.paths, reader, counts, refuse, carry_on)
        finally:
            progress.clear()
        if args.mine:
            for player in counts.players:
                history.count_as_own(player)
        own = {player.name for player in history.imported_players() if player.owner}
    if args.json:
        keys = ("added", "present", "refused", "unplayed", "players")
        print_json({key: getattr(counts, key) for key in keys})
    else:
        _print_counts(counts, own)
    return 1 if counts.refused else 0


def _print_counts(counts: Counts, own: set[str]) -> None:
    unplayed = f", {counts.unplayed} with a board but no game" if counts.unplayed else ""
    print(
        f"{counts.added} added, {counts.present} already present, "
        f"{counts.refused} refused{unplayed}"
    )
    others = [name for name, _games in counts.players.most_common() if name not in own]
    if others:
        names = ", ".join(printable(name) or "(no name)" for name in others[:_MOST_NAMES])
        more = f" and {len(others) - _MOST_NAMES} more" if len(others) > _MOST_NAMES else ""
        print(f"Listed apart from your own games: {names}{more}")
        print("If these games are yours, import them again with --mine.")
