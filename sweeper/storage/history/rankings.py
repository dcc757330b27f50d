"""The best results: the one to beat before a game, the standing after it, and the top tens."""

import re
from typing import Literal, NamedTuple

from sweeper.engines import category_from_key
from sweeper.game import Category, Measure
from sweeper.record import Record
from sweeper.storage.history.database import DamagedError
from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import NEWEST_FIRST, Scope, Who, condition
from sweeper.storage.players import Player

PLACES = 10
Ranking = Literal["best", "no-flags", "rate"]
_RANKED = "sort_key IS NOT NULL"
# Each ranking has an order, and a condition that its games meet. A tie goes to the earlier game,
# and never by id, which changes with an export and import.
_RANKINGS: dict[Ranking, tuple[str, str]] = {
    "best": ("sort_key, at, digest", _RANKED),
    "no-flags": ("sort_key, at, digest", f"{_RANKED} AND no_flags"),
    "rate": ("-1.0 * bbbv / time_ms, at, digest", f"{_RANKED} AND time_ms > 0"),
}


class Rival(NamedTuple):
    """This is the best of the other players on this computer."""

    player: Player
    value: int


class Standing(NamedTuple):
    """This compares a stored game with the ranked games that its player had before it."""

    measure: Measure
    value: int
    place: int | None
    """This is the place in the player's top ten."""
    previous_best: int | None
    median: float | None

    @property
    def gain(self) -> int | None:
        """The game beat the previous best by this much, or fell short if this is negative."""
        if self.previous_best is None:
            return None
        return (self.previous_best - self.value) * (1 if self.measure == "time" else -1)

    @property
    def is_record(self) -> bool:
        """The first ranked game is a record too. A game that equals the best is not."""
        return self.gain is None or self.gain > 0


def best_games(
    history: History, scope: Scope, ranking: Ranking = "best", places: int = PLACES
) -> list[Stored]:
    return history.page(history.ids(scope, *_RANKINGS[ranking], places))


def place_of(history: History, game_id: int, scope: Scope, ranking: Ranking = "best") -> int | None:
    """Return a game's place, however far down it is, or None if it is not in that ranking."""
    (where, values), (order, only) = condition(scope), _RANKINGS[ranking]
    games = f"FROM games WHERE {where} AND {only}"
    query = f"SELECT count(*) {games} AND ({order}) <= (SELECT {order} {games} AND id = ?)"
    return int(history.query(query, *values, *values, game_id)[0][0]) or None


def to_beat(history: History, category: Category, player: Player) -> int | None:
    """Return a player's best, in milliseconds, points or rows, as the category is ranked."""
    games = best_games(history, Scope(category, player), places=1)
    return games[0].summary.value if games else None


def best_record(history: History, category: Category, player: Player) -> Record | None:
    """Return the moves of a player's best game, unless they are damaged."""
    games = best_games(history, Scope(category, player), places=1)
    text = _text_if_whole(history, games[0]) if games else ""
    return Record.parse(text) if text else None


def rival(history: History, category: Category, player: Player) -> Rival | None:
    rivals = [
        Rival(other, value)
        for other in history.players()
        if other.key != player.key and (value := to_beat(history, category, other)) is not None
    ]
    best = min if category.ranked_by == "time" else max
    return best(rivals, key=lambda each: each.value, default=None)


def standing(history: History, game: Stored) -> Standing | None:
    """The game has just been stored, so all the others count as earlier.

    A game has no standing if it is not ranked, or is one of Blocks that cleared no row.
    """
    summary = game.summary
    if summary.value is None or (summary.figures and summary.figures.rows == 0):
        return None
    scope = Scope(summary.category, game.owner or game.source.player)
    where, values = condition(scope)
    others = f"FROM games WHERE {where} AND {_RANKED} AND id != {game.id}"
    middle = f"SELECT sort_key {others} ORDER BY sort_key LIMIT ? OFFSET ?"
    with history.reading():
        ((count, best),) = history.query(f"SELECT count(*), abs(min(sort_key)) {others}", *values)
        values = (*values, 2 - count % 2, max(count - 1, 0) // 2)
        ((median,),) = history.query(f"SELECT abs(avg(sort_key)) FROM ({middle})", *values)
    place = place_of(history, game.id, scope)
    place = place if place and place <= PLACES else None
    return Standing(summary.category.ranked_by, summary.value, place, best, median)


def was_paused(history: History, game: Stored) -> bool:
    """Tell whether the player stopped the clock and then played on."""
    text = _text_if_whole(history, game)
    # Searching the text is many times quicker than parsing it. A pause before the first open, or
    # in Blocks before any time has passed, gave the player nothing to think about.
    begun = re.search(r"\n\d+ open " if game.summary.metrics else r"\n[1-9]\d* ", text)
    return begun is not None and " resume\n" in text[begun.start() :]


def _text_if_whole(history: History, game: Stored) -> str:
    try:
        return history.text(game.id) or ""
    except DamagedError:
        return ""


class Level(NamedTuple):
    category: Category
    last_played: int
    best: int | None
    """It is in milliseconds, points or rows, or None if no game is ranked."""


class TopTen(NamedTuple):
    games: list[Stored]
    """The best comes first. The latest game follows them if its place is further down."""
    places: dict[int, int]
    """The keys are the ids of the games."""
    paused: set[int]
    latest: int | None


def levels(history: History, who: Who) -> list[Level]:
    """Return the levels at which somebody has games, in the order in which they are listed."""
    where, values = condition(who)
    games = f"FROM games WHERE subject = name AND {where}"
    # This steps through the index from one level to the next. GROUP BY would read every game.
    query = f"""WITH RECURSIVE played(name) AS (
            SELECT min(subject) FROM games UNION ALL
            SELECT (SELECT min(subject) FROM games WHERE subject > name) FROM played
                WHERE name NOT NULL)
        SELECT name, (SELECT max(at) {games}) AS last_played,
            abs((SELECT min(sort_key) {games} AND {_RANKED}))
        FROM played WHERE last_played NOT NULL"""
    found = history.read(lambda row: Level(category_from_key(row[0]), *row[1:]), query, *2 * values)
    return sorted(found, key=lambda level: level.category.order)


def nearest(wanted: Category, played: list[Level]) -> Category:
    """Return `wanted` if it was played, or else the latest level, of the same game if possible."""

    def nearness(level: Level) -> tuple[bool, bool, int]:
        return level.category == wanted, level.category.game == wanted.game, level.last_played

    return max(played, key=nearness).category if played else wanted


def top_ten(history: History, scope: Scope, ranking: Ranking, player: Player) -> TopTen:
    """The latest game is the one that `player` played last at this level, if it is ranked here."""
    games = best_games(history, scope, ranking)
    places = {game.id: place for place, game in enumerate(games, 1)}
    (latest,) = history.ids(Scope(scope.category, player), NEWEST_FIRST, limit=1) or [0]
    if latest not in places and (place := place_of(history, latest, scope, ranking)):
        places[latest] = place
        games += history.page([latest])
    paused = {game.id for game in games if was_paused(history, game)}
    return TopTen(games, places, paused, latest if latest in places else None)
