"""Choose the command, run it, and turn a refusal into an exit status."""

import argparse
import contextlib
import importlib
import os
import sys
from typing import Any, NoReturn

import sweeper
from sweeper.cli.output import ProgressLine, complain, discard_output, guarded_streams, reader_left
from sweeper.errors import SweeperError, printable
from sweeper.files import file_error
from sweeper.platforms import host
from sweeper.storage.paths import data_dir, needs_upgrade

COMMANDS = {
    "play": "open Minesweeper (the default)",
    "blocks": "open the falling-block game",
    "best": "list the top ten per difficulty",
    "stats": "list the totals per difficulty",
    "history": "list every finished or abandoned game",
    "inspect": "show the facts of a replay, save or board",
    "import": "add files and folders to the history",
    "export": "write the whole history as .sweep files",
    "convert": "write a game in another format",
    "challenge": "make the code of a board to pass on, or read one",
    "solve": "show a position's odds and next step",
    "review": "give a verdict on each move of a game",
    "generate": "make mine layouts",
    "drills": "make practice positions that each turn on one shape",
    "autoplay": "measure the solver's win rate",
    "skin": "list, check, add, copy and preview skins",
    "desktop": "add Sweeper to the system's menu, or remove it",
}
# These only print, perhaps for a long time, so they stop when their reader does.
_ONLY_PRINT = ("generate", "autoplay", "history", "drills")
_USE_HISTORY = ("best", "stats", "history", "import", "export")


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    opens_window = not arguments or arguments[0] in ("play", "blocks") or _means_play(arguments[0])
    needs_alert = opens_window and not host.stderr_is_read()
    with guarded_streams(stop_unread=bool(arguments) and arguments[0] in _ONLY_PRINT):
        try:
            return _run_and_flush(arguments)
        except SweeperError as error:
            complain(error)
            if needs_alert:
                # After a double click the game would otherwise just fail to appear.
                host.alert(printable(error))
            return 1
        except KeyboardInterrupt:
            return 130


def _run_and_flush(arguments: list[str]) -> int:
    status = 0
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except OSError as error:
        # Errors of files become SweeperErrors where they happen, so this one is of the output.
        discard_output(sys.stdout)
        if error.filename or not reader_left(error):
            raise file_error(error, error.filename or "standard output") from error
    finally:
        # A refusal or a usage error keeps its own status if the output fails as well.
        try:
            sys.stdout.flush()
        except OSError:
            discard_output(sys.stdout)
    return status


def _run(arguments: list[str]) -> int:
    if not arguments or _means_play(arguments[0]):
        arguments = ["play", *arguments]
    args = _parser(arguments[0]).parse_args(arguments)
    if arguments[0] in _USE_HISTORY or getattr(args, "player", None):
        _prepare_history()
    status: int = args.run(args)
    return status


def _prepare_history() -> None:
    """Show the progress of a long upgrade, and point out the backup of an empty history."""
    # This loads SQLite, which the launch of a window must not wait for.
    from sweeper.storage.history import History, backup

    home, progress = data_dir(), ProgressLine("games prepared for this version")
    backup.clear_scratch(home)
    # The command itself reports any trouble with the history.
    with contextlib.suppress(SweeperError), History(home) as history:
        if needs_upgrade(home):
            from sweeper.storage.transfer import upgrade

            upgrade(home, progress.show)
        if backup.date_of(home) and not history.count() and backup.holds_more(home):
            complain("the history is missing or empty; open Sweeper to restore it from its backup")
    progress.clear()


def _means_play(first: str) -> bool:
    """An option of `play`, or a file as a file manager passes it, needs no command before it."""
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return False
    # No command has a dot, so a mistyped file is told that it is missing.
    return first.startswith("-") or "." in first or os.path.isfile(first)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message quotes the arguments, and a file's name can hold escape codes.
        super().error(printable(message))

    def _print_message(self, message: str, file: Any = None) -> None:
        # argparse hides a failure to write the help or the version, and would end with status 0.
        print(message, end="", file=file or sys.stderr, flush=True)


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the chosen command's module is loaded, since some need SQLite, Pillow or the solver."""
    parser = _Parser(
        prog="sweeper",
        description="Minesweeper that teaches you why you lost, and Blocks.",
        epilog="Set SWEEPER_HOME to keep settings, history and skins in another folder.",
    )
    parser.add_argument("--version", action="version", version=f"sweeper {sweeper.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    # Each parser delays the launch a little, and the others are needed only to list them.
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        # An abbreviation that worked once would have to work for ever.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module_name = "import_" if name == "import" else name
            module = importlib.import_module(f"sweeper.cli.{module_name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, usage_error=command.error)
    return parser
