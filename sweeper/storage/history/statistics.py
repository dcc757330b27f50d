"""How a player stands at one level, and their games in any order. Nothing of this is stored."""

import json
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from sweeper.game import Category, Measure
from sweeper.storage.history.database import damaged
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


class Results(NamedTuple):
    """The `letter` of each game, oldest first.

    Games from other programs, whose letters are capitals, count as played and won. They are left
    out of the win rate and the streaks, since players keep only their wins from there.
    """

    letters: str

    @property
    def practice(self) -> int:
        return self.letters.count("p")

    @property
    def played(self) -> int:
        return self.won + self.lost + self.abandoned

    @property
    def won(self) -> int:
        return self.letters.lower().count("w")

    @property
    def lost(self) -> int:
        return self.letters.lower().count("l")

    @property
    def abandoned(self) -> int:
        return self.letters.lower().count("a")

    @property
    def played_here(self) -> str:
        """The letters of the games that the win rate and the streaks come from."""
        return self.letters.translate(str.maketrans("", "", "WLApc"))

    @property
    def win_rate(self) -> float | None:
        here = self.played_here
        return here.count("w") / len(here) if here else None

    @property
    def streak(self) -> int:
        here = self.played_here
        return len(here) - len(here.rstrip("w"))

    @property
    def longest_streak(self) -> int:
        return max(map(len, self.played_here.replace("a", "l").split("l")))


class Progress(NamedTuple):
    """The results, and a column per fact of the ranked games, oldest first."""

    results: Results
    measure: Measure
    """What `values` are: `time` in milliseconds, `score` or `rows`."""
    ids: Sequence[int]
    dates: Sequence[int]
    """They are in milliseconds since 1970."""
    values: Sequence[int]
    work: Sequence[int]
    """The 3BV of a board, or the pieces of a game of Blocks."""
    rates: Sequence[float]
    """The work done in a second, or 0 for a game that took no time."""
    ordered: Sequence[int]
    """These are the values again, the lowest first."""
    best_without_flags: int | None

    @property
    def best(self) -> int | None:
        return self.ordered[0 if self.measure == "time" else -1] if self.ordered else None

    @property
    def median(self) -> float | None:
        return float(median(self.ordered)) if self.ordered else None

    @property
    def best_rate(self) -> float | None:
        return max(filter(None, self.rates), default=None)

    def mean_of_last(self, count: int) -> float | None:
        """There is no mean until there are that many games."""
        return sum(self.values[-count:]) / count if len(self.values) >= count else None


def results(history: History, scope: Scope) -> Results:
    where, values = scope.sql()
    query = f"""SELECT group_concat(letter, '')
        FROM (SELECT letter FROM games WHERE {where} ORDER BY {OLDEST_FIRST})"""
    with history.database.reading() as db:
        return Results(db.execute(query, values).fetchone()[0] or "")


def progress(history: History, scope: Scope) -> Progress:
    where, values = scope.sql()
    ranked = f"FROM games WHERE {where} AND sort_key IS NOT NULL"
    work = "bbbv" if scope.category.game == "mines" else "pieces"
    # A string per column comes out of SQLite several times faster than a row per game.
    columns = f"""SELECT group_concat(id), group_concat(at), group_concat(abs(sort_key)),
        group_concat({work}), group_concat(time_ms)
        FROM (SELECT id, at, sort_key, {work}, time_ms {ranked} ORDER BY {OLDEST_FIRST})"""
    with history.database.reading() as db:
        found = db.execute(columns, values).fetchone()
        (no_flags,) = db.execute(f"SELECT min(sort_key) {ranked} AND no_flags", values).fetchone()
        try:
            ids, dates, figures, amounts, times = (json.loads(f"[{text or ''}]") for text in found)
            rates = [1000 * n / ms if ms else 0 for n, ms in zip(amounts, times, strict=True)]
        except ValueError:
            raise damaged() from None
    facts = (ids, dates, figures, amounts, rates, sorted(figures))
    return Progress(results(history, scope), scope.category.ranked_by, *facts, no_flags)


def ordered_ids(history: History, scope: Scope, order: str, descending: bool) -> list[int]:
    """`order` is a key of ORDERS. Games without that figure come last, and ties newest first."""
    return _ordered(history, scope.sql(), order, descending)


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
    """The ids of the last lost games of Minesweeper that counted, newest first."""
    return _recent(history, among, "letter IN ('l', 'L')", count)


def recent_wins(history: History, among: Scope, count: int) -> list[int]:
    """The ids of the last ranked wins of Minesweeper that took any time, newest first."""
    return _recent(history, among, "sort_key > 0", count)


def efficiencies(history: History, scope: Scope) -> dict[int, float]:
    """The 3BV per click of the ranked games, by id. No index holds the clicks, so this is slow."""
    where, values = scope.sql()
    query = f"SELECT id, {ORDERS['efficiency']} FROM games WHERE {where} AND sort_key IS NOT NULL"
    with history.database.reading() as db:
        return dict(db.execute(query, values))


def _recent(history: History, among: Scope | Player, condition: str, count: int) -> list[int]:
    where, values = among.sql() if isinstance(among, Scope) else whose(among)
    query = f"""SELECT id FROM games WHERE {where} AND {condition} AND subject LIKE 'mines %'
        ORDER BY {NEWEST_FIRST} LIMIT ?"""
    with history.database.reading() as db:
        return [row[0] for row in db.execute(query, (*values, count))]
