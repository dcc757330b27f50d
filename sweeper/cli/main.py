"""Choose the command, run it, and turn a refusal into an exit status."""

import contextlib
import importlib
import io
import os
import sys
from typing import TYPE_CHECKING

import sweeper
from sweeper.cli.output import complain
from sweeper.errors import SweeperError, printable

if TYPE_CHECKING:
    import argparse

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
    "solve": "show a position's odds and next step",
    "review": "give a verdict on each move of a game",
    "generate": "make mine layouts",
    "autoplay": "measure the solver's win rate",
    "skin": "list, check, add, copy and preview skins",
}


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal cannot show is no reason to stop.
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except SweeperError as error:
        _refuse(error)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        _drop_output()
        return 0
    except OSError as error:
        # Errors of files become SweeperErrors where they happen, so this one is of the output.
        from sweeper.files import file_error

        _drop_output()
        _refuse(file_error(error, error.filename or "standard output"))
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _refuse(error: SweeperError) -> None:
    complain(error)
    if sys.stderr is None:
        # After a double click there is no console, and the game would just fail to appear.
        from sweeper.ui.kit.system import alert

        alert(printable(error))


def _drop_output() -> None:
    """Python would flush again on its way out, and fail again."""
    with contextlib.suppress(AttributeError, OSError):
        output = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), output)


def _run(arguments: list[str]) -> int:
    if not arguments:
        # The everyday launch has nothing to parse, and so does not wait for argparse.
        from sweeper.cli.play import open_minesweeper

        return open_minesweeper()
    if _means_play(arguments[0]):
        arguments = ["play", *arguments]
    args = _parser(arguments[0]).parse_args(arguments)
    status: int = args.run(args)
    return status


def _means_play(first: str) -> bool:
    """An option of `play`, or a file as a file manager passes it, needs no command before it."""
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return False
    # No command has a dot, so a mistyped file is told that it is missing.
    return first.startswith("-") or "." in first or os.path.isfile(first)


def _parser(chosen: str) -> "argparse.ArgumentParser":
    import argparse

    parser = argparse.ArgumentParser(
        prog="sweeper",
        description="Minesweeper that teaches you why you lost, and Blocks.",
        epilog="Set SWEEPER_HOME to keep settings, history and skins in another folder.",
    )
    parser.add_argument("--version", action="version", version=f"sweeper {sweeper.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        # An abbreviation that worked once would have to work for ever.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module_name = "import_" if name == "import" else name
            module = importlib.import_module(f"sweeper.cli.{module_name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, usage_error=command.error)
    return parser
