"""The `inspect`, `convert` and `challenge` commands work on the file of one game."""

import contextlib
import os
from argparse import ArgumentTypeError
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from sweeper.blocks import Blocks
from sweeper.cli import options
from sweeper.cli.options import Parser
from sweeper.cli.output import complain, counted, print_json, rules_facts
from sweeper.errors import SweeperError, excerpt, printable
from sweeper.files import as_file_error
from sweeper.formats import read_game, write_record
from sweeper.formats.writing import WRITTEN_EXTENSIONS, written_extension
from sweeper.game import State
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import (
    DAILY_LEVELS,
    Challenge,
    daily_challenge,
    has_code,
    read_code,
    write_code,
)
from sweeper.mines.metrics import measure
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import Bitmap, Group, load_sprites
from sweeper.storage.history.rows import source_of
from sweeper.storage.paths import data_dir
from sweeper.storage.settings import Settings
from sweeper.text.challenge import message

Facts = dict[str, Any]

_RESULTS: dict[str, str] = {State.READY: "unplayed", State.PLAYING: "unfinished"}
# The plain form leaves a line out if a fact that it needs is missing.
_LINES = {
    "Format": "{format}",
    "Board": "{cols}x{rows}, {mines}, {level}",
    "Blocks": "{mode}",
    "No-guess": "{no_guess}",
    "Player": "{player}",
    "Program": "{program}",
    "Date": "{date}",
    "Result": "{result}",
    "Time": "{seconds:.3f} s",
    "Practice": "{reasons}",
    "3BV": "{bbbv} ({openings}, {islands}), {bbbv_solved} solved",
    "ZiNi": "{zini}",
    "3BV/s": "{bbbv_per_second:.3f}",
    "Clicks": "{left} left, {right} right, {double}",
    "Efficiency": "{efficiency:.0%}",
    "Score": "{score} ({rows_cleared}, {pieces}, level {level_reached})",
}
_NOUNS = {
    "mines": "mine",
    "openings": "opening",
    "islands": "island",
    "double": "chord",
    "rows_cleared": "row",
    "pieces": "piece",
}


def run_inspect(parser: Parser) -> int:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a replay, save or board"
    )
    options.add_json(parser)
    args = parser.parse()
    status = 0
    gap = ""
    for path in args.files:
        try:
            facts = _facts(path)
        except SweeperError as error:
            complain(error.at(file=path))
            status = 1
            continue
        if args.json:
            print_json(facts)
        else:
            print(gap + _plain(facts))
            gap = "\n"
    return status


def _facts(path: Path) -> Facts:
    game = read_game(path)
    source = source_of(game.record)
    facts: Facts = {
        "file": str(path),
        "format": path.suffix.lower().replace(".txt", ".rawvf").removeprefix("."),
        "game": game.record.game,
        "result": _RESULTS.get(game.state, game.state),
        "won": game.state == State.WON,
        "time_ms": game.time_ms,
        "help": game.help,
        "origin": source.origin,
        "player": source.player or None,
        "program": source.program or None,
        "date": game.record.header.get("date") or None,
    }
    if isinstance(game, Minesweeper):
        facts |= _mines_facts(game)
    elif isinstance(game, Blocks):
        facts |= {"mode": game.mode, "level": game.mode, "score": game.score}
        facts |= {"rows_cleared": game.rows, "pieces": game.pieces, "level_reached": game.level}
    return facts


def _mines_facts(game: Minesweeper) -> Facts:
    metrics = measure(game)
    layout = game.board.layout
    of_board = ("bbbv", "bbbv_solved", "openings", "islands", "zini")
    of_play = ("left", "right", "double", "bbbv_per_second", "efficiency", "path", "no_flags")
    return {
        "level": game.difficulty.level,
        **rules_facts(game.rules),
        **{key: getattr(metrics, key) if layout else None for key in of_board},
        **{key: getattr(metrics, key) for key in of_play},
        "mine_cells": layout.mine_cells() if layout else None,
    }


def _plain(facts: Facts) -> str:
    worded = {
        "no_guess": "hard logic" if facts.get("hard") else "yes" if facts.get("no_guess") else None,
        "seconds": facts["time_ms"] / 1000,
        "reasons": ", ".join(facts["help"]) or None,
    }
    known = {key: value for key, value in (facts | worded).items() if value is not None}
    known |= {key: counted(known[key], noun) for key, noun in _NOUNS.items() if key in known}
    lines = [printable(facts["file"])]
    for label, template in _LINES.items():
        with contextlib.suppress(KeyError):
            lines.append(f"  {label:<11} {printable(template.format_map(known))}")
    return "\n".join(lines)


def run_convert(parser: Parser) -> int:
    parser.add_argument("source", type=Path, metavar="IN", help="a replay, save or board")
    parser.add_argument(
        "target",
        type=Path,
        metavar="OUT",
        help=f"its extension chooses the format: {' '.join(WRITTEN_EXTENSIONS)}",
    )
    parser.add_argument(
        "--skin", metavar="NAME_OR_PATH", help="the skin of a GIF (default: the one you play in)"
    )
    args = parser.parse()
    written_extension(args.target)
    if all(map(os.path.exists, (args.source, args.target))) and args.source.samefile(args.target):
        parser.error("IN and OUT are the same file, whose original would be lost")
    home = data_dir()
    sprites = partial(load_sprites, args.skin, home) if args.skin else partial(_played_in, home)
    write_record(read_game(args.source).record, args.target, sprites)
    return 0


def _played_in(home: Path, group: Group, size: int) -> dict[str, Bitmap]:
    """As in the window, a remembered skin that is gone or broken gives way to the default."""
    try:
        return load_sprites(Settings(home).skin or DEFAULT_SKIN, home, group, size)
    except SweeperError:
        return load_sprites(DEFAULT_SKIN, home, group, size)


def run_challenge(parser: Parser) -> int:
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
    options.add_json(parser)
    args = parser.parse()
    if args.daily:
        challenge = daily_challenge(args.daily.isoformat(), args.level or "beginner")
    elif args.level:
        parser.error("a FILE or a CODE brings its own board: leave out --level")
    elif has_code(args.source) and not os.path.isfile(args.source):
        challenge = read_code(args.source)
    else:
        challenge = _challenge_in(args.source)
    if args.json:
        print_json(_challenge_facts(challenge))
    else:
        print(message(challenge))
    return 0


def _challenge_in(name: str) -> Challenge:
    if not os.path.lexists(name):
        raise SweeperError(
            "'{text}' is no file, and holds no challenge code, which begins with SWPR",
            text=excerpt(name, 200),
        )
    with as_file_error(name):
        game = read_game(Path(name))
        if not isinstance(game, Minesweeper):
            raise SweeperError("this is not a game of Minesweeper")
        # The answer is what a friend will read, in which a long name is cut.
        return read_code(write_code(Challenge.set_by(game)))


def _challenge_facts(challenge: Challenge) -> dict[str, object]:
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
        raise ArgumentTypeError(cause) from None
