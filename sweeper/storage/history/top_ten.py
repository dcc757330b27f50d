"""What the Best Times window lists: each level's best, and a top ten with the latest game in it."""

from typing import NamedTuple

from sweeper.game import Category
from sweeper.storage.history import rows
from sweeper.storage.history.bests import was_paused
from sweeper.storage.history.games import History, Ranking
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import NEWEST_FIRST, Scope, Who, whose
from sweeper.storage.players import Player


class Level(NamedTuple):
    category: Category
    last_played: int
    best: int | None
    """Milliseconds, points or rows. None if no game is ranked."""


class TopTen(NamedTuple):
    games: list[Stored]
    """The best first. The latest game follows them if its place is further down."""
    places: dict[int, int]
    """By the id of the game."""
    paused: set[int]
    latest: int | None


def levels(history: History, who: Who) -> list[Level]:
    """The difficulties and modes in which somebody has games."""
    where, values = whose(who)
    dates = f"SELECT subject, max(at) FROM games WHERE {where} GROUP BY subject"
    merits = f"""SELECT subject, abs(min(merit)) FROM games
        WHERE {where} AND merit IS NOT NULL GROUP BY subject"""
    with history.database.reading() as db:
        bests = dict(db.execute(merits, values))
        found = db.execute(dates, values)
        return [Level(rows.category_of(key), at, bests.get(key)) for key, at in found]


def nearest(wanted: Category, played: list[Level]) -> Category:
    """`wanted` if it was played, or else the level played last, in the same game if possible."""

    def nearness(level: Level) -> tuple[bool, bool, int]:
        return level.category == wanted, level.category.game == wanted.game, level.last_played

    return max(played, key=nearness).category if played else wanted


def top_ten(history: History, scope: Scope, ranking: Ranking, player: Player) -> TopTen:
    """The latest game is the one that `player` played last at this level, if it is ranked here."""
    games = history.best(scope, ranking)
    places = {game.id: place for place, game in enumerate(games, 1)}
    where, values = Scope(scope.category, player).sql()
    with history.database.reading() as db:
        query = f"SELECT id FROM games WHERE {where} ORDER BY {NEWEST_FIRST} LIMIT 1"
        (latest,) = db.execute(query, values).fetchone() or [None]
    if latest and latest not in places and (place := history.rank(latest, scope, ranking)):
        places[latest] = place
        games += history.page([latest])
    paused = {game.id for game in games if was_paused(history, game)}
    return TopTen(games, places, paused, latest if latest in places else None)
