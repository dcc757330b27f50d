"""Which games a query is about."""

from datetime import date, datetime, time, timedelta
from enum import Enum
from typing import Final, NamedTuple

from sweeper.game import Category
from sweeper.storage.history.roster import ID_OF_KEY
from sweeper.storage.history.summary import epoch_ms, storable
from sweeper.storage.players import FIRST, Player

Condition = tuple[str, tuple[object, ...]]
"""SQL for a WHERE clause, and the values for its question marks."""

# Games of the same date keep their order by `turn`. Ids would not survive an export and import.
OLDEST_FIRST = "at, turn, digest"
NEWEST_FIRST = "at DESC, turn DESC, digest DESC"


class Group(Enum):
    EVERYONE = "everyone"


EVERYONE: Final = Group.EVERYONE


class Namesakes(NamedTuple):
    """A player here, together with the imported games that bear the same name."""

    player: Player
    imported: str


Who = Player | str | Namesakes | Group
"""A plain text stands for the games that were imported from other programs under that name."""


class Scope(NamedTuple):
    category: Category
    player: Who = FIRST
    period: tuple[int, int] | None = None
    """The period's start and end, as `last_days` gives them. None stands for all time."""

    def sql(self) -> Condition:
        where, values = whose(self.player)
        if self.period:
            where, values = f"{where} AND at >= ? AND at < ?", (*values, *self.period)
        return f"subject = ? AND {where}", (self.category.key, *values)


def whose(who: Who) -> Condition:
    if isinstance(who, Player):
        return f"owner = {ID_OF_KEY}", (who.key,)
    if isinstance(who, str):
        return "origin = 'imported' AND player = ?", (storable(who),)
    if isinstance(who, Namesakes):
        (here, key), (imported, name) = whose(who.player), whose(who.imported)
        return f"({here} OR {imported})", (*key, *name)
    return "1", ()


def last_days(days: int, today: date) -> tuple[int, int]:
    """Whole local days. They end tonight, so a game dated by a wrong clock is not today's."""
    tonight = datetime.combine(today + timedelta(1), time())
    return epoch_ms(tonight - timedelta(days)), epoch_ms(tonight)
