"""`sweeper best`: the top ten per difficulty."""

import argparse

from sweeper.cli import facts
from sweeper.cli.output import add_json_option, print_json, print_table
from sweeper.errors import excerpt
from sweeper.storage.history import EVERYONE, History, Scope, Stored
from sweeper.storage.history.rankings import best_games
from sweeper.storage.paths import data_dir
from sweeper.storage.players import UNNAMED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group()
    facts.add_player_option(whose)
    whose.add_argument(
        "--everyone", action="store_true", help="one top ten over all players, imported ones too"
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    with History(data_dir()) as history:
        who = EVERYONE if args.everyone else facts.find_player(history, args.player)
        scopes = (Scope(category, who) for category in history.categories(who))
        rankings = [best for scope in scopes if (best := best_games(history, scope))]
        if args.json:
            for best in rankings:
                for rank, game in enumerate(best, 1):
                    print_json({"rank": rank, **facts.game_facts(game)})
            return 0
        for number, best in enumerate(rankings):
            print(("\n" if number else "") + facts.title(best[0].summary.category))
            lines = [{"Rank": rank, **_line(game)} for rank, game in enumerate(best, 1)]
            if args.everyone:
                for line, game in zip(lines, best, strict=True):
                    line["Player"] = _player(game)
            print_table(list(lines[0]), (list(line.values()) for line in lines))
        if not rankings:
            print("No best times yet. Win a game without help, and it will stand here.")
        if args.player is None and not args.everyone:
            facts.mention_others(history, who)
    return 0


def _player(game: Stored) -> str | None:
    if game.owner:
        return excerpt(game.owner.name or UNNAMED)
    return excerpt(game.player) or None


def _line(game: Stored) -> dict[str, object]:
    line: dict[str, object] = {"Seconds": facts.seconds(game.summary.time_ms)}
    if metrics := game.summary.metrics:
        rate = metrics.bbbv_per_second
        line["3BV"] = metrics.bbbv
        line["3BV/s"] = None if rate is None else f"{rate:.2f}"
        line["Clicks"] = metrics.clicks
    if figures := game.summary.figures:
        line.update(Score=figures.score, Rows=figures.rows, Pieces=figures.pieces)
    return {**line, "Date": facts.local_date(game)}
