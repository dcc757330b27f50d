"""The games that count on the daily boards, and the run of days that a player has kept up."""

from datetime import date, timedelta

from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import OLDEST_FIRST
from sweeper.storage.players import Player

DailyResults = dict[tuple[str, str, Player], Stored]
"""The first go at each daily board, by its date, its level and the player."""


def daily_results(history: History, day: str | None = None) -> DailyResults:
    """The results of one day, or else of all days."""
    results: DailyResults = {}
    which, values = ("daily = ?", [day]) if day else ("daily IS NOT NULL", [])
    for game in history.select(f"WHERE {which} ORDER BY {OLDEST_FIRST}", *values):
        if game.owner and game.summary.daily:
            results.setdefault((game.summary.daily, game.summary.category.level, game.owner), game)
    return results


def run_of_days(results: DailyResults, player: Player, today: date) -> int:
    """The days in a row on which a player began a board of that day. Today may still be open."""
    kept = set()
    for (day, _level, owner), game in results.items():
        # The date is that of the player's own clock at the time, wherever they are now.
        began = game.source.date and game.source.date - timedelta(milliseconds=game.summary.time_ms)
        if began and began.date().isoformat() == day and owner.key == player.key:
            kept.add(day)
    last = today if today.isoformat() in kept else today - timedelta(1)
    run = 0
    while (last - timedelta(run)).isoformat() in kept:
        run += 1
    return run
