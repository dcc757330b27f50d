"""The `inspect` command."""

import argparse
from pathlib import Path
from typing import Any

from sweeper.blocks import Blocks
from sweeper.cli.output import add_json_option, complain, counted, print_json
from sweeper.errors import SweeperError, printable
from sweeper.formats import format_of, read_game
from sweeper.game import State
from sweeper.mines.game import Minesweeper
from sweeper.mines.metrics import measure
from sweeper.storage.history.summary import source_of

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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a replay, save or board"
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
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
        "format": format_of(path),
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
        **game.difficulty._asdict(),
        **{key: getattr(metrics, key) if layout else None for key in of_board},
        **{key: getattr(metrics, key) for key in of_play},
        "mine_cells": layout.mine_cells() if layout else None,
    }


def _plain(facts: Facts) -> str:
    worded = {
        "no_guess": "yes" if facts["game"] == "mines" and facts["no_guess"] else None,
        "seconds": facts["time_ms"] / 1000,
        "reasons": ", ".join(facts["help"]) or None,
    }
    known = {key: value for key, value in (facts | worded).items() if value is not None}
    known |= {key: counted(known[key], noun) for key, noun in _NOUNS.items() if key in known}
    lines = [printable(facts["file"])]
    for label, template in _LINES.items():
        try:
            lines.append(f"  {label:<11} {printable(template.format_map(known))}")
        except KeyError:
            continue
    return "\n".join(lines)
