"""A player's figures at one level, and their games in any order. None of this is stored."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from sweeper.game import Measure
from sweeper.storage.history.games import History
from sweeper.storage.history.scope import NEWEST_FIRST, OLDEST_FIRST, Among, Scope, Who, condition

_CLICKS = "(left_clicks + right_clicks + chords)"
# Each expression sorts as the figure of that name does, and those that a chart shows are in its
# unit. SQLite gives NULL for a division by 0, where the figure is None.
ORDERS = {
    **{name: name for name in ("time_ms", "bbbv", "effective", "zini", "openings", "islands")},
    **{name: name for name in ("bbbv_solved", "path", "no_flags", "score", "level", "pieces")},
    "date": "at",
    "result": "lower(letter)",
    "player": """coalesce(
        (SELECT folded FROM players WHERE id = owner AND origin = 'played'), lower(player))""",
    "bbbv_per_second": "1000.0 * bbbv_solved / time_ms",
    "clicks": _CLICKS,
    "efficiency": f"100.0 * bbbv_solved / {_CLICKS}",
    "correctness": f"1.0 * effective / {_CLICKS}",
    "throughput": "1.0 * bbbv_solved / effective",
    "rqp": "1.0 * time_ms * time_ms / bbbv_solved",
    "estimated_ms": "1.0 * time_ms * bbbv / bbbv_solved",
    # Not every build of SQLite has pow(). The tenth power of STNB has whole exponents.
    "stnb": "1.0" + " * bbbv_solved" * 15 + " / bbbv" * 5 + " / time_ms" * 17,
    "rows": "cleared_rows",
    "pieces_per_second": "1000.0 * pieces / time_ms",
}


class Results(NamedTuple):
    """Games from other programs count as played and won.

    They are left out of the win rate and the streaks, since players keep only their wins there.
    """

    letters: str
    """Each game has a letter, oldest first. `rows.py` says which."""
    played: int
    won: int
    lost: int
    abandoned: int
    practice: int
    played_here: str
    """These are the letters of the games that the win rate and the streaks come from."""
    win_rate: float | None
    streak: int
    longest_streak: int


class Progress(NamedTuple):
    """`ids`, `dates` and `values` describe the ranked games, oldest first."""

    results: Results
    measure: Measure
    ids: Sequence[int]
    dates: Sequence[int]
    """They are in milliseconds since 1970."""
    values: Sequence[int]
    """They are in milliseconds, points or rows, as `measure` says."""
    best: int | None
    median: float | None
    best_rate: float | None
    """This is the most 3BV, or pieces of Blocks, in a second."""
    best_without_flags: int | None

    def mean_of_last(self, count: int) -> float | None:
        """There is no mean until there are that many games."""
        return sum(self.values[-count:]) / count if len(self.values) >= count else None


class Means(NamedTuple):
    """These are the means of somebody's latest wins."""

    who: Who
    wins: int
    time_ms: float
    bbbv: float
    clicks: float


def results(history: History, scope: Scope) -> Results:
    where, values = condition(scope)
    query = f"""SELECT group_concat(letter, '')
        FROM (SELECT letter FROM games WHERE {where} ORDER BY {OLDEST_FIRST})"""
    letters = history.query(query, *values)[0][0] or ""
    here = letters.translate(str.maketrans("", "", "WLApc"))
    won, lost, abandoned, practice = map(letters.lower().count, "wlap")
    streaks = list(map(len, here.replace("a", "l").split("l")))
    win_rate = sum(streaks) / len(here) if here else None
    counts = (letters, won + lost + abandoned, won, lost, abandoned, practice)
    return Results(*counts, here, win_rate, streaks[-1], max(streaks))


def progress(history: History, scope: Scope) -> Progress:
    where, values = condition(scope)
    query = f"""SELECT group_concat(id), group_concat(at), group_concat(abs(sort_key)),
            abs(min(sort_key)), max(rate), min(CASE WHEN no_flags THEN sort_key END)
        FROM (SELECT id, at, sort_key, no_flags, 1000.0 * coalesce(bbbv, pieces) / time_ms AS rate
            FROM games WHERE {where} AND sort_key IS NOT NULL ORDER BY {OLDEST_FIRST})"""
    *columns, best, rate, no_flags = history.query(query, *values)[0]
    ids, dates, figures = map(history.numbers, columns)
    middle = float(median(figures)) if figures else None
    facts = (ids, dates, figures, best and int(best), middle, rate or None, no_flags)
    return Progress(results(history, scope), scope.category.ranked_by, *facts)


def ranked_figures(history: History, scope: Scope, key: str, count: int = -1) -> dict[int, float]:
    """Return one figure of the latest ranked games by id, or 0 for none. `key` is one of ORDERS."""
    where, values = condition(scope)
    query = f"""SELECT group_concat(id), group_concat(coalesce(figure, 0))
        FROM (SELECT id, {ORDERS[key]} AS figure FROM games WHERE {where} AND sort_key IS NOT NULL
            ORDER BY {NEWEST_FIRST} LIMIT ?)"""
    return dict(zip(*map(history.numbers, history.query(query, *values, count)[0]), strict=True))


def ordered_ids(history: History, among: Among, order: str, descending: bool) -> list[int]:
    """`order` is a key of ORDERS. Games without that figure come last, and ties newest first."""
    if order == "date":
        return history.ids(among, NEWEST_FIRST if descending else OLDEST_FIRST)
    way = "DESC" if descending else "ASC"
    return history.ids(among, f"{ORDERS[order]} {way} NULLS LAST, {NEWEST_FIRST}")


def recent_losses(history: History, among: Among, count: int) -> list[int]:
    """Return the ids of the last losses of Minesweeper that were no practice, newest first."""
    lost = "letter IN ('l', 'L') AND subject LIKE 'mines %'"
    return history.ids(among, NEWEST_FIRST, lost, count)


def recent_means(history: History, scope: Scope, count: int) -> Means | None:
    """There are no means without a ranked win of Minesweeper."""
    where, values = condition(scope)
    query = f"""SELECT count(bbbv), avg(time_ms), avg(bbbv), avg{_CLICKS}
        FROM (SELECT * FROM games WHERE {where} AND sort_key > 0 ORDER BY {NEWEST_FIRST} LIMIT ?)"""
    means = Means(scope.player, *history.query(query, *values, count)[0])
    return means if means.wins else None
