"""Chooses the command, runs it, and turns a refusal into an exit status."""

import importlib
import os
import sys

import sweeper
from sweeper.cli.options import Parser
from sweeper.cli.output import complain, guarded_streams
from sweeper.errors import SweeperError, printable
from sweeper.platforms import host

# Only the chosen command's module is loaded, since some need SQLite, Pillow or the solver.
COMMANDS = {
    "play": ("window", "open Minesweeper (the default)"),
    "blocks": ("window", "open the falling-block game"),
    "best": ("history", "list the top ten per difficulty"),
    "stats": ("history", "list the totals per difficulty"),
    "history": ("history", "list every finished or abandoned game"),
    "import": ("transfer", "add files and folders to the history"),
    "export": ("transfer", "write the whole history as .sweep files"),
    "inspect": ("files", "show the facts of a replay, save or board"),
    "convert": ("files", "write a game in another format"),
    "challenge": ("files", "make the code of a board to pass on, or read one"),
    "solve": ("coach", "show a position's odds and next step"),
    "review": ("coach", "give a verdict on each move of a game"),
    "generate": ("boards", "make mine layouts"),
    "drills": ("boards", "make practice positions that each turn on one shape"),
    "autoplay": ("boards", "measure the solver's win rate"),
    "skin": ("skin", "list, check, add, copy and preview skins"),
    "desktop": ("desktop", "add Sweeper to the system's menu, or remove it"),
}
# These only print, perhaps for a long time, so they stop when their reader does.
_ONLY_PRINT = ("generate", "autoplay", "history", "drills")


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    if not arguments or _means_play(arguments[0]):
        arguments = ["play", *arguments]
    name, *rest = arguments
    status = 0
    try:
        with guarded_streams(stop_unread=name in _ONLY_PRINT):
            status = _run(name, rest)
    except SweeperError as error:
        complain(error)
        if name in ("play", "blocks") and not host.stderr_is_read():
            # After a double click the game would otherwise just fail to appear.
            host.alert(printable(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _means_play(first: str) -> bool:
    """An option of `play`, or a file as a file manager passes it, needs no command before it."""
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return False
    # No command has a dot, so a mistyped file is told that it is missing.
    return first.startswith("-") or "." in first or os.path.isfile(first)


def _run(name: str, arguments: list[str]) -> int:
    if name not in COMMANDS:
        # This prints the help, the version or a usage error, and exits.
        _overview().parse_args([name])
    module, summary = COMMANDS[name]
    parser = Parser(arguments, prog=f"sweeper {name}", description=summary)
    status: int = getattr(importlib.import_module(f"sweeper.cli.{module}"), f"run_{name}")(parser)
    return status


def _overview() -> Parser:
    parser = Parser(
        prog="sweeper",
        description="Minesweeper that teaches you why you lost, and Blocks.",
        epilog="Set SWEEPER_HOME to keep settings, history and skins in another folder.",
    )
    parser.add_argument("--version", action="version", version=f"sweeper {sweeper.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (_module, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
