"""`sweeper stats`: the totals per difficulty."""

import argparse

from sweeper.cli import facts
from sweeper.cli.output import add_json_option, counted, print_json, print_table
from sweeper.game import Category
from sweeper.storage.history import History, Scope
from sweeper.storage.history.statistics import Progress, progress
from sweeper.storage.paths import data_dir

_HEADINGS = (
    *("Difficulty", "Played", "Won", "Win rate", "Streak", "Longest"),
    *("Best", "Median", "Practice"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    facts.add_player_option(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    with History(data_dir()) as history:
        player = facts.find_player(history, args.player)
        categories = history.categories(player)
        totals = ((each, progress(history, Scope(each, player))) for each in categories)
        if args.json:
            for category, figures in totals:
                print_json(_facts(category, figures))
            return 0
        if categories:
            print_table(_HEADINGS, (_line(*each) for each in totals))
        else:
            print("No games yet. Play one, and the totals will stand here.")
        if args.player is None:
            facts.mention_others(history, player)
    return 0


def _facts(category: Category, figures: Progress) -> dict[str, object]:
    counts = ("played", "won", "lost", "abandoned", "practice", "win_rate")
    unit = "ms" if figures.measure == "time" else figures.measure
    found = {
        **facts.category_facts(category),
        **{name: getattr(figures.results, name) for name in (*counts, "streak", "longest_streak")},
        f"best_{unit}": figures.best,
        f"median_{unit}": figures.median,
        **{f"mean_{count}_{unit}": figures.mean_of_last(count) for count in (5, 12, 100)},
    }
    if category.game == "blocks":
        return {**found, "best_pieces_per_second": figures.best_rate}
    found["best_bbbv_per_second"] = figures.best_rate
    return {**found, "best_no_flags_ms": figures.best_without_flags}


def _line(category: Category, figures: Progress) -> list[object]:
    def shown(value: float | None) -> str | None:
        if value is None:
            return None
        if figures.measure == "time":
            return f"{facts.seconds(value)} s"
        return counted(round(value), "point" if figures.measure == "score" else "row")

    results = figures.results
    rate = None if results.win_rate is None else f"{results.win_rate:.1%}"
    return [
        *(facts.title(category), results.played, results.won, rate),
        *(results.streak, results.longest_streak),
        *(shown(figures.best), shown(figures.median), results.practice),
    ]
