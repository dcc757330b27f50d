"""`sweeper challenge`: make the code of a board, or read one."""

import argparse
import os
from datetime import date
from pathlib import Path

from sweeper.cli.output import add_json_option, print_json
from sweeper.errors import SweeperError, excerpt
from sweeper.formats.reading import read_game
from sweeper.mines.challenge import (
    DAILY_LEVELS,
    Challenge,
    daily_challenge,
    has_code,
    read_code,
    write_code,
)
from sweeper.mines.game import Minesweeper
from sweeper.text.challenge import message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "source", nargs="?", metavar="FILE_OR_CODE", help="a replay or board, or a code to read"
    )
    source.add_argument(
        "--daily",
        nargs="?",
        const=date.today(),
        type=_date,
        metavar="DATE",
        help="the board of a day such as 2026-03-14 (default: today)",
    )
    parser.add_argument(
        "--level", type=str.lower, choices=DAILY_LEVELS, help="with --daily (default: beginner)"
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.daily:
        challenge = daily_challenge(args.daily.isoformat(), args.level or "beginner")
    elif args.level:
        args.usage_error("a FILE or a CODE brings its own board: leave out --level")
    elif has_code(args.source) and not os.path.isfile(args.source):
        challenge = read_code(args.source)
    else:
        challenge = _from_file(args.source)
    if args.json:
        print_json(_facts(challenge))
    else:
        print(message(challenge))
    return 0


def _from_file(name: str) -> Challenge:
    if not os.path.lexists(name):
        raise SweeperError(
            "'{text}' is no file, and holds no challenge code, which begins with SWPR",
            text=excerpt(name, 200),
        )
    try:
        game = read_game(Path(name))
        if not isinstance(game, Minesweeper):
            raise SweeperError("this is not a game of Minesweeper")
        # The answer is what a friend will read, in which a long name is cut.
        return read_code(write_code(Challenge.set_by(game)))
    except SweeperError as error:
        raise error.at(file=name) from None


def _facts(challenge: Challenge) -> dict[str, object]:
    return {
        "code": write_code(challenge),
        "rows": challenge.rows,
        "cols": challenge.cols,
        "mines": len(challenge.mine_cells),
        "start": challenge.start,
        "mine_cells": challenge.mine_cells,
        "player": challenge.player or None,
        "time_ms": challenge.time_ms,
    }


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        cause = f"needs a date such as 2026-03-14, not '{excerpt(text)}'"
        raise argparse.ArgumentTypeError(cause) from None
