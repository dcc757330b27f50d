"""What `best`, `stats` and `history` share: whose games, and how a stored game is written."""

import argparse

from sweeper.cli.output import rules_facts
from sweeper.errors import SweeperError, excerpt
from sweeper.game import Category
from sweeper.mines.rules import Rules
from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import Namesakes, Who, whose
from sweeper.storage.paths import data_dir
from sweeper.storage.players import UNNAMED, current_player
from sweeper.storage.settings import Settings

_MAX_NAMES = 10
_METRICS = (
    *("bbbv", "bbbv_solved", "bbbv_per_second", "clicks", "left", "right", "double", "effective"),
    *("efficiency", "correctness", "throughput", "rqp", "estimated_ms", "stnb", "zini"),
    *("openings", "islands", "path", "no_flags"),
)
_BLOCKS_FIGURES = ("score", "rows_cleared", "level_reached", "pieces")
KEYS = (
    *("id", "date", "game", "level", "rows", "cols", "mines", "no_guess", "result", "time_ms"),
    *("ranked", "help", "origin", "player", "program", *_METRICS, *_BLOCKS_FIGURES, "hard"),
    *("daily", "challenge"),
)
"""Every key that `game_facts` gives for one game or the other."""


def add_player_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--player", metavar="NAME", help="someone who plays here, or whose games were imported"
    )


def find_player(history: History, name: str | None) -> Who:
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
        known=", ".join(f"'{excerpt(each)}'" for each in names[:_MAX_NAMES]),
    )


def mention_others(history: History, shown: Who) -> None:
    """Say where the games that are not shown can be found, such as those just imported."""
    here = [
        (player.name or UNNAMED, games)
        for player in history.players()
        if whose(player) != whose(shown) and (games := history.count(player))
    ]
    imported = [(each.name, each.games) for each in history.imported_players() if not each.owner]
    for kind, players in (("Other players' games", here), ("Imported games", imported)):
        if players:
            names = [f"'{excerpt(name)}' ({games})" for name, games in players[:_MAX_NAMES]]
            more = ", …" if len(players) > _MAX_NAMES else ""
            print(f"\n{kind} are listed apart, with --player NAME: {', '.join(names)}{more}")


def category_facts(category: Category) -> dict[str, object]:
    facts = {"game": category.game, "level": category.level}
    if isinstance(category, Rules):
        return {**facts, **rules_facts(category)}
    return {**facts, "rows": None, "cols": None, "mines": None, "no_guess": False, "hard": False}


def game_facts(game: Stored) -> dict[str, object]:
    summary, source = game.summary, game.source
    facts = {
        "id": game.id,
        "date": source.date and source.date.isoformat(timespec="milliseconds"),
        **category_facts(summary.category),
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


def title(category: Category) -> str:
    if category.game == "blocks":
        return f"Blocks {category.level}"
    return f"{category.level} {category.key.removeprefix('mines ')}"


def seconds(ms: float | None) -> str | None:
    return None if ms is None else f"{ms / 1000:.3f}"


def local_date(game: Stored) -> str | None:
    date = game.source.local_date
    return date.isoformat(" ", "seconds")[:19] if date else None
