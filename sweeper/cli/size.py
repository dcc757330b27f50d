"""The SIZE options that several commands share."""

import re
from typing import TYPE_CHECKING, cast

from sweeper.errors import RuleError, excerpt
from sweeper.mines.rules import LEVELS, Difficulty, custom

if TYPE_CHECKING:
    import argparse


def add_size_options(parser: "argparse.ArgumentParser") -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--level", type=str.lower, choices=LEVELS, help="a standard board")
    group.add_argument("--size", metavar="COLSxROWS", help="a custom board; needs --mines")
    parser.add_argument("--mines", type=int, metavar="N", help="the mines of a custom board")


def required_size(args: "argparse.Namespace") -> Difficulty:
    size = chosen_size(args)
    if size is None:
        args.usage_error("name a board with --level, or with --size and --mines")
    return cast(Difficulty, size)


def chosen_size(args: "argparse.Namespace") -> Difficulty | None:
    """The board that the options name, if any. An impossible one ends as wrong usage."""
    if (args.size is None) != (args.mines is None):
        args.usage_error("--size and --mines go together")
    if args.size is None:
        return LEVELS.get(args.level)
    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", args.size)
    if sides is None:
        args.usage_error(f"--size takes COLSxROWS, such as 30x16, not '{excerpt(args.size)}'")
        return None
    try:
        return custom(rows=int(sides[2]), cols=int(sides[1]), mines=args.mines)
    except RuleError as error:
        args.usage_error(str(error))
        return None
