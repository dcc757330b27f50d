"""Which games a query is about."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sweeper.storage.subject import Subject
from sweeper.storage.summary import epoch_ms, storable

Condition = tuple[str, tuple[object, ...]]
"""SQL for a WHERE clause, and the values for its question marks."""


class Scope(NamedTuple):
    subject: Subject
    player: str | None = None
    """The imported games of this player. None stands for the user's own games."""
    period: tuple[int, int] | None = None
    """From and until, as `last_days` gives them. None stands for all time."""

    def sql(self) -> Condition:
        where, values = whose(self.player)
        if self.period:
            where, values = f"{where} AND at >= ? AND at < ?", (*values, *self.period)
        return f"subject = ? AND {where}", (self.subject.key, *values)


def whose(player: str | None) -> Condition:
    if player is None:
        return "own = 1", ()
    return "origin = 'imported' AND player = ?", (storable(player),)


def last_days(days: int, today: date) -> tuple[int, int]:
    """Whole local days. They end tonight, so a game dated by a wrong clock is not today's."""
    tonight = datetime.combine(today + timedelta(1), time())
    return epoch_ms(tonight - timedelta(days)), epoch_ms(tonight)
