"""The `best`, `stats` and `history` commands list what the history holds."""

import contextlib
import csv
import io
import sys
from argparse import _ActionsContainer
from collections.abc import Iterable

from sweeper.cli import options
from sweeper.cli.options import Parser
from sweeper.cli.output import ProgressLine, complain, counted, print_json, print_table, rules_facts
from sweeper.errors import SweeperError, excerpt, printable
from sweeper.game import Category
from sweeper.mines import Rules
from sweeper.storage.history import EVERYONE, History, Scope, Stored, Who, backup
from sweeper.storage.history.rankings import best_games, levels
from sweeper.storage.history.scope import Namesakes
from sweeper.storage.history.statistics import Progress, progress
from sweeper.storage.paths import data_dir, needs_upgrade
from sweeper.storage.players import UNNAMED, Player, current_player
from sweeper.storage.settings import Settings

_MAX_NAMES = 10
_METRICS = (
    *("bbbv", "bbbv_solved", "bbbv_per_second", "clicks", "left", "right", "double", "effective"),
    *("efficiency", "correctness", "throughput", "rqp", "estimated_ms", "stnb", "zini"),
    *("openings", "islands", "path", "no_flags"),
)
_BLOCKS_FIGURES = ("score", "rows_cleared", "level_reached", "pieces")
_CSV_KEYS = (
    *("id", "date", "game", "level", "rows", "cols", "mines", "no_guess", "result", "time_ms"),
    *("ranked", "help", "origin", "player", "program", *_METRICS, *_BLOCKS_FIGURES, "hard"),
    *("daily", "challenge"),
)
# A spreadsheet takes these for the start of a formula. Chinese input methods type the wide ones.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_STATS_HEADINGS = (
    *("Difficulty", "Played", "Won", "Win rate", "Streak", "Longest"),
    *("Best", "Median", "Practice"),
)


def open_history() -> History:
    """Open the history, show the progress of a long upgrade, and point out a fuller backup."""
    home = data_dir()
    backup.clear_scratch(home)
    # The command itself reports any trouble with the history.
    with contextlib.suppress(SweeperError), History(home) as history:
        if needs_upgrade(home):
            # This loads the readers of all formats, which a listing should not wait for.
            from sweeper.storage.transfer import upgrade

            with ProgressLine("games prepared for this version") as line:
                upgrade(home, line.show)
        if backup.date_of(home) and not history.count() and backup.holds_more(home):
            complain("the history is missing or empty; open Sweeper to restore it from its backup")
    return History(home)


def run_best(parser: Parser) -> int:
    whose = parser.add_mutually_exclusive_group()
    _add_player_option(whose)
    whose.add_argument(
        "--everyone", action="store_true", help="one top ten over all players, imported ones too"
    )
    options.add_json(parser)
    args = parser.parse()
    with open_history() as history:
        who = EVERYONE if args.everyone else _find_player(history, args.player)
        scopes = (Scope(level.category, who) for level in levels(history, who))
        rankings = [best for scope in scopes if (best := best_games(history, scope))]
        if args.json:
            for best in rankings:
                for rank, game in enumerate(best, 1):
                    print_json({"rank": rank, **_game_facts(game)})
            return 0
        for number, best in enumerate(rankings):
            print(("\n" if number else "") + _title(best[0].summary.category))
            lines = [_best_line(rank, game, args.everyone) for rank, game in enumerate(best, 1)]
            print_table(list(lines[0]), (list(line.values()) for line in lines))
        if not rankings:
            print("No best times yet. Win a game without help, and it will stand here.")
        if args.player is None and not args.everyone:
            _mention_others(history, who)
    return 0


def _best_line(rank: int, game: Stored, with_name: bool) -> dict[str, object]:
    line: dict[str, object] = {"Rank": rank, "Seconds": _seconds(game.summary.time_ms)}
    if metrics := game.summary.metrics:
        rate = metrics.bbbv_per_second
        line["3BV"] = metrics.bbbv
        line["3BV/s"] = None if rate is None else f"{rate:.2f}"
        line["Clicks"] = metrics.clicks
    if figures := game.summary.figures:
        line.update(Score=figures.score, Rows=figures.rows, Pieces=figures.pieces)
    line["Date"] = _local_date(game)
    if with_name:
        line["Player"] = excerpt(game.owner.name or UNNAMED if game.owner else game.player) or None
    return line


def run_stats(parser: Parser) -> int:
    _add_player_option(parser)
    options.add_json(parser)
    args = parser.parse()
    with open_history() as history:
        player = _find_player(history, args.player)
        categories = [level.category for level in levels(history, player)]
        totals = ((each, progress(history, Scope(each, player))) for each in categories)
        if args.json:
            for category, figures in totals:
                print_json(_stats_facts(category, figures))
            return 0
        if categories:
            print_table(_STATS_HEADINGS, (_stats_line(*each) for each in totals))
        else:
            print("No games yet. Play one, and the totals will stand here.")
        if args.player is None:
            _mention_others(history, player)
    return 0


def _stats_facts(category: Category, figures: Progress) -> dict[str, object]:
    counts = ("played", "won", "lost", "abandoned", "practice", "win_rate")
    unit = "ms" if figures.measure == "time" else figures.measure
    found = {
        **_category_facts(category),
        **{name: getattr(figures.results, name) for name in (*counts, "streak", "longest_streak")},
        f"best_{unit}": figures.best,
        f"median_{unit}": figures.median,
        **{f"mean_{count}_{unit}": figures.mean_of_last(count) for count in (5, 12, 100)},
    }
    if category.game == "blocks":
        return {**found, "best_pieces_per_second": figures.best_rate}
    found["best_bbbv_per_second"] = figures.best_rate
    return {**found, "best_no_flags_ms": figures.best_without_flags}


def _stats_line(category: Category, figures: Progress) -> list[object]:
    def shown(value: float | None) -> str | None:
        if value is None:
            return None
        if figures.measure == "time":
            return f"{_seconds(value)} s"
        return counted(round(value), "point" if figures.measure == "score" else "row")

    results = figures.results
    rate = None if results.win_rate is None else f"{results.win_rate:.1%}"
    return [
        *(_title(category), results.played, results.won, rate),
        *(results.streak, results.longest_streak),
        *(shown(figures.best), shown(figures.median), results.practice),
    ]


def run_history(parser: Parser) -> int:
    _add_player_option(parser)
    form = parser.add_mutually_exclusive_group()
    options.add_json(form)
    form.add_argument("--csv", action="store_true", help="print a table for a spreadsheet")
    args = parser.parse()
    with open_history() as history:
        who = EVERYONE if args.player is None else _find_player(history, args.player)
        # This is asked first, so that a history that cannot be read prints no heading.
        empty = not history.count(who)
        games = history.games(who)
        if args.json:
            for game in games:
                print_json(_game_facts(game))
        elif args.csv:
            _print_csv(games)
        elif empty:
            print("No games yet. Every game that you finish will stand here.")
        else:
            headings = ("Id", "Date", "Difficulty", "Result", "Seconds", "Progress", "Notes")
            print_table(headings, map(_history_line, games))
    return 0


def _history_line(game: Stored) -> list[object]:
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
        *(game.id, _local_date(game), _title(summary.category), summary.result),
        *(_seconds(summary.time_ms), reached, ", ".join(notes)),
    ]


def _print_csv(games: Iterable[Stored]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    # Excel reads UTF-8 only after a byte-order mark, and a date only without "T" and offset.
    print("\ufeff", end="")
    writer = csv.writer(sys.stdout)
    writer.writerow(_CSV_KEYS)
    for game in games:
        row = {**_game_facts(game), "date": _local_date(game)}
        writer.writerow([_csv_cell(row.get(key)) for key in _CSV_KEYS])


def _csv_cell(value: object) -> object:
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


def _add_player_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--player", metavar="NAME", help="someone who plays here, or whose games were imported"
    )


def _find_player(history: History, name: str | None) -> Who:
    """Return the current player if there is no name. An unknown name is refused."""
    if name is None:
        return current_player(Settings(data_dir()))
    player, imported = history.player_named(name), history.count(name)
    if player:
        return Namesakes(player, name) if imported else player
    if imported:
        return name
    names = [each.name or UNNAMED for each in history.players()]
    names += [each.name for each in history.imported_players()]
    raise SweeperError(
        "'{name}' does not play here and has no imported games; the players are: {known}",
        name=excerpt(name),
        known=_listed([f"'{excerpt(each)}'" for each in names]),
    )


def _mention_others(history: History, shown: Who) -> None:
    """Say where the games that are not shown can be found, such as those just imported."""
    own = shown.player if isinstance(shown, Namesakes) else shown
    here = [
        (player.name or UNNAMED, history.count(player))
        for player in history.players()
        if not (isinstance(own, Player) and player.key == own.key)
    ]
    imported = [(each.name, each.games) for each in history.imported_players() if not each.owner]
    for kind, players in (("Other players' games", here), ("Imported games", imported)):
        if names := [f"'{excerpt(name)}' ({games})" for name, games in players if games]:
            print(f"\n{kind} are listed apart, with --player NAME: {_listed(names)}")


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MAX_NAMES] + ["…"] * (len(names) > _MAX_NAMES))


def _category_facts(category: Category) -> dict[str, object]:
    facts = {"game": category.game, "level": category.level}
    if isinstance(category, Rules):
        return {**facts, **rules_facts(category)}
    return {**facts, "rows": None, "cols": None, "mines": None, "no_guess": False, "hard": False}


def _game_facts(game: Stored) -> dict[str, object]:
    summary, source = game.summary, game.source
    facts = {
        "id": game.id,
        "date": source.date and source.date.isoformat(timespec="milliseconds"),
        **_category_facts(summary.category),
        "result": summary.result,
        "time_ms": summary.time_ms,
        "ranked": game.ranked,
        "help": summary.help,
        "origin": source.origin,
        "player": game.player,
        "program": source.program,
        "daily": summary.daily,
        "challenge": summary.challenge,
    }
    if summary.metrics:
        facts.update((name, getattr(summary.metrics, name)) for name in _METRICS)
    if summary.figures:
        facts.update(zip(_BLOCKS_FIGURES, summary.figures, strict=True))
    return facts


def _title(category: Category) -> str:
    if category.game == "blocks":
        return f"Blocks {category.level}"
    return f"{category.level} {category.key.removeprefix('mines ')}"


def _seconds(ms: float) -> str:
    return f"{ms / 1000:.3f}"


def _local_date(game: Stored) -> str | None:
    date = game.source.local_date
    return date.isoformat(" ", "seconds")[:19] if date else None
