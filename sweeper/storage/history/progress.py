"""How a player stands in one difficulty or mode. The figures are queried anew each time."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sweeper.game import Measure
from sweeper.storage.history.database import damaged
from sweeper.storage.history.games import History
from sweeper.storage.history.scope import OLDEST_FIRST, Scope


class Results(NamedTuple):
    """A letter per game, oldest first: `w` won, `l` lost, `a` abandoned, `p` practice."""

    letters: str

    @property
    def practice(self) -> int:
        return self.letters.count("p")

    @property
    def played(self) -> int:
        return len(self.letters) - self.practice

    @property
    def won(self) -> int:
        return self.letters.count("w")

    @property
    def lost(self) -> int:
        return self.letters.count("l")

    @property
    def abandoned(self) -> int:
        return self.letters.count("a")

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    @property
    def streak(self) -> int:
        return len(self._runs()[-1])

    @property
    def longest_streak(self) -> int:
        return max(map(len, self._runs()))

    def _runs(self) -> list[str]:
        """Practice neither lengthens a run of wins nor ends it."""
        return self.letters.replace("p", "").replace("a", "l").split("l")


class Progress(NamedTuple):
    """The results, and a column per fact of the ranked games, oldest first."""

    results: Results
    measure: Measure
    """What `values` are: `time` in milliseconds, `score` or `rows`."""
    ids: Sequence[int]
    dates: Sequence[int]
    """In milliseconds since 1970."""
    values: Sequence[int]
    work: Sequence[int]
    """The 3BV of a board, or the pieces of a game of Blocks."""
    rates: Sequence[float | None]
    """Work a second. A game that took no time has none."""
    ordered: Sequence[int]
    """The values, the lowest first."""
    best_without_flags: int | None

    @property
    def best(self) -> int | None:
        return self.ordered[0 if self.measure == "time" else -1] if self.ordered else None

    @property
    def median(self) -> float | None:
        return median_of(self.ordered) if self.ordered else None

    @property
    def best_rate(self) -> float | None:
        return max(filter(None, self.rates), default=None)

    def mean_of_last(self, count: int) -> float | None:
        """None until there are that many."""
        return sum(self.values[-count:]) / count if len(self.values) >= count else None


def median_of(ordered: Sequence[int]) -> float:
    """Of values that are sorted already. The statistics module would be slow to import."""
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2


def progress(history: History, scope: Scope) -> Progress:
    where, values = scope.sql()
    games = f"FROM games WHERE {where}"
    ranked = f"{games} AND merit IS NOT NULL"
    work = "bbbv" if scope.category.game == "mines" else "pieces"
    # A string per column comes out of SQLite several times faster than a row per game.
    letters = f"""SELECT group_concat(letter, '')
        FROM (SELECT letter {games} ORDER BY {OLDEST_FIRST})"""
    columns = f"""SELECT group_concat(id), group_concat(at), group_concat(abs(merit)),
        group_concat({work}), group_concat(time_ms)
        FROM (SELECT id, at, merit, {work}, time_ms {ranked} ORDER BY {OLDEST_FIRST})"""
    with history.database.reading() as db:
        results = Results(
            (db.execute(letters, values).fetchone()[0] or "").lower().replace("c", "p")
        )
        found = db.execute(columns, values).fetchone()
        (no_flags,) = db.execute(f"SELECT min(merit) {ranked} AND no_flags", values).fetchone()
        try:
            ids, dates, merits, amounts, times = (json.loads(f"[{text or ''}]") for text in found)
            rates = [1000 * n / ms if ms else None for n, ms in zip(amounts, times, strict=True)]
        except ValueError:
            raise damaged() from None
    measure = scope.category.ranked_by
    return Progress(results, measure, ids, dates, merits, amounts, rates, sorted(merits), no_flags)
