"""`sweeper history`: every finished or abandoned game."""

import argparse
import csv
import io
import sys
from collections.abc import Iterable

from sweeper.cli import facts
from sweeper.cli.output import add_json_option, print_json, print_table
from sweeper.errors import excerpt, printable
from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import EVERYONE
from sweeper.storage.paths import data_dir

# A spreadsheet takes these for the start of a formula. Chinese input methods type the wide ones.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    facts.add_player_option(parser)
    form = parser.add_mutually_exclusive_group()
    add_json_option(form)
    form.add_argument("--csv", action="store_true", help="print a table for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    with History(data_dir()) as history:
        who = EVERYONE if args.player is None else facts.find_player(history, args.player)
        # This is asked first, so that a history that cannot be read prints no heading.
        empty = not history.count(who)
        games = history.games(who)
        if args.json:
            for game in games:
                print_json(facts.game_facts(game))
        elif args.csv:
            _print_csv(games)
        elif empty:
            print("No games yet. Every game that you finish will stand here.")
        else:
            headings = ("Id", "Date", "Difficulty", "Result", "Seconds", "Progress", "Notes")
            print_table(headings, map(_line, games))
    return 0


def _line(game: Stored) -> list[object]:
    summary, source = game.summary, game.source
    reached = None
    if summary.metrics:
        reached = f"3BV {summary.metrics.bbbv_solved}/{summary.metrics.bbbv}"
    if summary.figures:
        reached = f"score {summary.figures.score}, rows {summary.figures.rows}"
    notes = [f"practice ({excerpt(' '.join(summary.help))})"] if summary.help else []
    if summary.challenge:
        notes.append(f"daily board {summary.daily}" if summary.daily else "challenge")
    if source.origin == "imported":
        notes.append(f"imported ({excerpt(source.player)})" if source.player else "imported")
    elif game.player:
        notes.append(excerpt(game.player))
    return [
        *(game.id, facts.local_date(game), facts.title(summary.category), summary.result),
        *(facts.seconds(summary.time_ms), reached, ", ".join(notes)),
    ]


def _print_csv(games: Iterable[Stored]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    # Excel reads UTF-8 only after a byte-order mark, and a date only without "T" and offset.
    print("\ufeff", end="")
    writer = csv.writer(sys.stdout)
    writer.writerow(facts.KEYS)
    for game in games:
        row = {**facts.game_facts(game), "date": facts.local_date(game)}
        writer.writerow([_cell(row.get(key)) for key in facts.KEYS])


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return round(value, 4)
    if isinstance(value, tuple):
        value = " ".join(value)
    if not isinstance(value, str):
        return value
    # Where the list separator is a semicolon, Excel begins a new cell after each one.
    parts = printable(value).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)
