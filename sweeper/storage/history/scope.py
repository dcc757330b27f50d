"""Which games a query is about."""

from datetime import date, datetime, time, timedelta
from enum import Enum
from typing import Final, NamedTuple

from sweeper.game import Category
from sweeper.storage.history.roster import ID_OF_KEY
from sweeper.storage.history.rows import epoch_ms, storable
from sweeper.storage.players import FIRST, Player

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


Among = Scope | Who | list[int]
"""A list holds the ids of the games."""


def condition(games: Among) -> tuple[str, tuple[object, ...]]:
    """SQL for a WHERE clause that picks out some games, and the values for its question marks."""
    match games:
        case Scope(category, who, period):
            where, values = condition(who)
            during = " AND at >= ? AND at < ?" if period else ""
            return f"subject = ? AND {where}{during}", (category.key, *values, *(period or ()))
        case Player(_name, key):
            return f"owner = {ID_OF_KEY}", (key,)
        case str(name):
            return "origin = 'imported' AND player = ?", (storable(name),)
        case Namesakes(player, name):
            (here, own), (imported, named) = condition(player), condition(name)
            return f"({here} OR {imported})", (*own, *named)
        case list(ids):
            return f"id IN ({', '.join('?' * len(ids))})", tuple(ids)
    return "1", ()


def last_days(days: int, today: date) -> tuple[int, int]:
    """Whole local days. They end tonight, so a game dated by a wrong clock is not today's."""
    tonight = datetime.combine(today + timedelta(1), time())
    return epoch_ms(tonight - timedelta(days)), epoch_ms(tonight)
