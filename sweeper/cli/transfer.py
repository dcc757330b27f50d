"""The `import` and `export` commands move many games into or out of the history."""

from sweeper.cli import options
from sweeper.cli.history import open_history
from sweeper.cli.options import Parser
from sweeper.cli.output import ProgressLine, complain, counted, print_json
from sweeper.errors import SweeperError, printable
from sweeper.storage.paths import HISTORY_FILE, data_dir
from sweeper.storage.players import current_player
from sweeper.storage.settings import Settings
from sweeper.storage.transfer import Counts, Importer, export_all
from sweeper.text.transfers import import_notes, rescue_notes, unpacking_advice

_MAX_NAMES = 5


def run_import(parser: Parser) -> int:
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
    options.add_json(parser)
    args = parser.parse()
    progress = ProgressLine("files")

    def refuse(error: SweeperError) -> None:
        progress.clear()
        complain(error)

    def carry_on() -> bool:
        progress.show(counts.done, counts.total)
        return True

    with open_history() as history, progress:
        you = current_player(Settings(data_dir()))
        importer = Importer(refuse, carry_on, lambda: you)
        counts = importer.counts
        importer.run(history, args.paths, you)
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
    print(f"{counts.added} added, {counts.present} already present, {counts.refused} refused")
    for note in import_notes(counts):
        print(note)
    others = [name for name, _games in counts.players.most_common() if name not in own]
    if others:
        names = ", ".join(printable(name) or "(no name)" for name in others[:_MAX_NAMES])
        more = f" and {len(others) - _MAX_NAMES} more" if len(others) > _MAX_NAMES else ""
        print(f"Listed apart from your own games: {names}{more}")
        print("If these games are yours, import them again with --mine.")


def run_export(parser: Parser) -> int:
    parser.add_argument("folder", type=options.path, metavar="DIR", help="made if it is missing")
    args = parser.parse()
    home = data_dir()
    with open_history(), ProgressLine("games") as progress:
        games, training_files, rescued = export_all(home, args.folder, progress=progress.show)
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
