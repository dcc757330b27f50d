"""Parses the arguments of a command, and declares the options that several commands share."""

import contextlib
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from sweeper.errors import RuleError, excerpt, printable
from sweeper.mines import LEVELS, Difficulty, Rules, custom
from sweeper.ui.play.zoom import LARGEST_CELL, SMALLEST_CELL


class Parser(ArgumentParser):
    """Holds a command's arguments, so that the command can declare its options and then `parse`."""

    def __init__(self, arguments: Sequence[str] = (), **options: Any) -> None:
        # An abbreviation that worked once would have to work for ever.
        super().__init__(allow_abbrev=False, **options)
        self._arguments = arguments

    def parse(self) -> Namespace:
        return self.parse_args(self._arguments)

    def error(self, message: str) -> NoReturn:
        # The message quotes the arguments, and a file's name can hold escape codes.
        super().error(printable(message))

    def _print_message(self, message: str, file: Any = None) -> None:
        # argparse hides a failure to write the help or the version, and would end with status 0.
        print(message, end="", file=file or sys.stderr, flush=True)


def count(text: str) -> int:
    return _number(text, range(1, 10**100), "from 1 up")


def seed(text: str) -> int:
    return _number(text, range(1 - 10**100, 10**100), "of up to 100 digits")


def cell_size(text: str) -> int:
    sizes = range(SMALLEST_CELL, LARGEST_CELL + 1)
    return _number(text, sizes, f"from {SMALLEST_CELL} to {LARGEST_CELL}")


def path(text: str) -> Path:
    if not text:
        # A script passes this for an unset variable, and Path would take it for the current folder.
        raise ArgumentTypeError("is empty; write . for the current folder")
    return Path(text)


def _number(text: str, allowed: range, limits: str) -> int:
    with contextlib.suppress(ValueError):
        if int(text) in allowed:
            return int(text)
    raise ArgumentTypeError(f"needs a whole number {limits}, not '{excerpt(text)}'")


def add_json(parser: _ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_size(parser: Parser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--level", type=str.lower, choices=LEVELS, help="a standard board")
    group.add_argument("--size", metavar="COLSxROWS", help="a custom board; needs --mines")
    parser.add_argument("--mines", type=int, metavar="N", help="the mines of a custom board")


def chosen_size(parser: Parser, args: Namespace) -> Difficulty | None:
    """Return the board that the options name, if any. An impossible one is wrong usage."""
    if (args.size is None) != (args.mines is None):
        parser.error("--size and --mines go together")
    if args.size is None:
        return LEVELS.get(args.level)
    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", args.size)
    if sides is None:
        parser.error(f"--size takes COLSxROWS, such as 30x16, not '{excerpt(args.size)}'")
    try:
        return custom(rows=int(sides[2]), cols=int(sides[1]), mines=args.mines)
    except RuleError as error:
        parser.error(str(error))


def add_kind(parser: Parser) -> None:
    parser.add_argument("--no-guess", action="store_true", help="boards that logic alone can clear")
    parser.add_argument("--hard", action="store_true", help="with --no-guess: boards of hard logic")


def chosen_kind(parser: Parser, args: Namespace) -> Rules | None:
    """Return rules with the kind of board that the options name, if any. Set their size next."""
    if args.hard and not args.no_guess:
        parser.error("--hard is a grade of no-guess boards: add --no-guess")
    rules = Rules(LEVELS["beginner"]._replace(no_guess=args.no_guess), args.hard)
    return rules if rules.kind_words else None
