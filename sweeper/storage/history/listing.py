"""The games of a scope in any order."""

from collections.abc import Sequence

from sweeper.game import Category
from sweeper.storage.history.games import History
from sweeper.storage.history.scope import NEWEST_FIRST, OLDEST_FIRST, Condition, Scope, Who, whose
from sweeper.storage.players import Player

_CLICKS = "(left_clicks + right_clicks + chords)"
# Each sorts as the metric of that name does. SQLite divides by 0 to NULL, where a metric is None.
ORDERS = {
    "date": "at",
    "result": "lower(letter)",
    "player": """coalesce(
        (SELECT folded FROM players WHERE id = owner AND origin = 'played'), lower(player))""",
    "time_ms": "time_ms",
    "bbbv": "bbbv",
    "bbbv_solved": "bbbv_solved",
    "bbbv_per_second": "1.0 * bbbv_solved / time_ms",
    "clicks": _CLICKS,
    "effective": "effective",
    "efficiency": f"1.0 * bbbv_solved / {_CLICKS}",
    "correctness": f"1.0 * effective / {_CLICKS}",
    "throughput": "1.0 * bbbv_solved / effective",
    "rqp": "1.0 * time_ms * time_ms / bbbv_solved",
    "estimated_ms": "1.0 * time_ms * bbbv / bbbv_solved",
    "stnb": "1.0 * bbbv_solved * bbbv_solved * bbbv_solved / bbbv / raised(time_ms, 3.4)",
    "zini": "zini",
    "openings": "openings",
    "islands": "islands",
    "path": "path",
    "no_flags": "no_flags",
    "score": "score",
    "rows": "cleared_rows",
    "level": "level",
    "pieces": "pieces",
    "pieces_per_second": "1.0 * pieces / time_ms",
}


def ordered_ids(history: History, scope: Scope, order: str, descending: bool) -> list[int]:
    """Sorted by one of ORDERS. Games without that figure come last, and equal ones newest first."""
    return _ordered(history, scope.sql(), order, descending)


def sorted_ids(history: History, ids: Sequence[int], order: str, descending: bool) -> list[int]:
    """As `ordered_ids`, for a few given games."""
    return _ordered(history, (f"id IN ({', '.join('?' * len(ids))})", (*ids,)), order, descending)


def all_ids(history: History, who: Who, category: Category | None) -> list[int]:
    """Somebody's games at one level, or at all levels."""
    return _ordered(history, Scope(category, who).sql() if category else whose(who), "date", False)


def _ordered(history: History, games: Condition, order: str, descending: bool) -> list[int]:
    where, values = games
    way = "DESC" if descending else "ASC"
    keys = f"({ORDERS[order]}) IS NULL, {ORDERS[order]} {way}, {NEWEST_FIRST}"
    if order == "date":
        keys = NEWEST_FIRST if descending else OLDEST_FIRST
    with history.database.reading() as db:
        # Not every build of SQLite has pow().
        db.create_function("raised", 2, pow, deterministic=True)
        query = f"SELECT id FROM games WHERE {where} ORDER BY {keys}"
        return [row[0] for row in db.execute(query, values)]


def recent_losses(history: History, among: Scope | Player, count: int) -> list[int]:
    """The ids of the last lost games of Minesweeper that were not practice, newest first."""
    where, values = among.sql() if isinstance(among, Scope) else whose(among)
    query = f"""SELECT id FROM games WHERE {where} AND letter IN ('l', 'L')
        AND subject LIKE 'mines %'
        ORDER BY {NEWEST_FIRST} LIMIT ?"""
    with history.database.reading() as db:
        return [row[0] for row in db.execute(query, (*values, count))]
