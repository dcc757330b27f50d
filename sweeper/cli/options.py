"""The options that several commands share, and the kinds of value that they take."""

import argparse
import contextlib
import re
from pathlib import Path
from typing import cast

from sweeper.errors import RuleError, excerpt
from sweeper.i18n import languages
from sweeper.mines.rules import LEVELS, Difficulty, Rules, custom
from sweeper.ui.play.zoom import LARGEST_CELL, SMALLEST_CELL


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
        raise argparse.ArgumentTypeError("is empty; write . for the current folder")
    return Path(text)


def _number(text: str, allowed: range, limits: str) -> int:
    with contextlib.suppress(ValueError):
        if int(text) in allowed:
            return int(text)
    raise argparse.ArgumentTypeError(f"needs a whole number {limits}, not '{excerpt(text)}'")


def add_size_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--level", type=str.lower, choices=LEVELS, help="a standard board")
    group.add_argument("--size", metavar="COLSxROWS", help="a custom board; needs --mines")
    parser.add_argument("--mines", type=int, metavar="N", help="the mines of a custom board")


def required_size(args: argparse.Namespace) -> Difficulty:
    size = chosen_size(args)
    if size is None:
        args.usage_error("name a board with --level, or with --size and --mines")
    return cast(Difficulty, size)


def chosen_size(args: argparse.Namespace) -> Difficulty | None:
    """Return the board that the options name, if any. An impossible one is wrong usage."""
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


def add_kind_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-guess", action="store_true", help="boards that logic alone can clear")
    parser.add_argument(
        "--hard",
        action="store_true",
        help="with --no-guess: boards that need more than two numbers at once",
    )


def chosen_kind(args: argparse.Namespace) -> Rules | None:
    """Return rules with the kind of board that the options name, if any. Set their size next."""
    if args.hard and not args.no_guess:
        args.usage_error("--hard is a grade of no-guess boards: add --no-guess")
    rules = Rules(LEVELS["beginner"]._replace(no_guess=args.no_guess), args.hard)
    return rules if rules.kind_words else None


def add_window_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=seed, metavar="N", help="a repeatable, unranked game")
    parser.add_argument("--player", metavar="NAME", help="who plays, for this run; new or not")
    parser.add_argument("--skin", metavar="NAME_OR_PATH", help="a skin, for this run")
    parser.add_argument("--lang", choices=languages(), help="the window's language, for this run")
