"""The best results: the one to beat before a game, the standing after it, and the top tens."""

import json
import re
from typing import Any, Literal, NamedTuple

from sweeper.game import Category, Measure
from sweeper.record import Record
from sweeper.storage.history import rows
from sweeper.storage.history.database import DamagedError, damaged
from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import NEWEST_FIRST, Condition, Scope, Who, whose
from sweeper.storage.players import Player

PLACES = 10
Ranking = Literal["best", "no-flags", "rate"]
# Each ranking has a condition that its games meet, and a figure of which the lowest is best.
_RANKINGS: dict[Ranking, tuple[str, str]] = {
    "best": ("1", "sort_key"),
    "no-flags": ("no_flags", "sort_key"),
    "rate": ("time_ms > 0", "-1.0 * bbbv / time_ms"),
}


class Best(NamedTuple):
    value: int
    """It is in milliseconds, points or rows, as the category is ranked."""
    record: Record | None
    """It is None if the moves are damaged."""


class Rival(NamedTuple):
    """This is the best of the other players on this computer."""

    player: Player
    value: int


class Standing(NamedTuple):
    """This compares a stored game with the ranked games that its player had before it."""

    measure: Measure
    value: int | None
    """It is None for a game that is not ranked."""
    place: int | None
    """This is the place in the player's top ten."""
    previous_best: int | None
    median: float | None
    praise: bool
    """This is False if it cannot be a record, as for a game of Blocks that cleared no row."""

    @property
    def gain(self) -> int | None:
        """The game beat the previous best by this much, or fell short if this is negative."""
        if self.value is None or self.previous_best is None:
            return None
        return (self.previous_best - self.value) * (1 if self.measure == "time" else -1)

    @property
    def is_record(self) -> bool:
        """The first ranked game is a record too. A game that equals the best is not."""
        return self.praise and (self.gain is None or self.gain > 0)


def numbers(text: str | None) -> list[Any]:
    """Read a column that SQLite has joined with `group_concat`.

    Fetching a row for each game is several times slower, and waits for every busy thread each time.
    """
    try:
        return list(json.loads(f"[{text or ''}]"))
    except ValueError:
        raise damaged() from None


def select_ids(history: History, games: Condition, order: str, limit: int = -1) -> list[int]:
    where, values = games
    query = f"""SELECT group_concat(id)
        FROM (SELECT id FROM games WHERE {where} ORDER BY {order} LIMIT ?)"""
    with history.database.reading() as db:
        return numbers(db.execute(query, (*values, limit)).fetchone()[0])


def best_games(
    history: History, scope: Scope, ranking: Ranking = "best", places: int = PLACES
) -> list[Stored]:
    return history.page(select_ids(history, *_ranked(scope, ranking), places))


def place_of(history: History, game_id: int, scope: Scope, ranking: Ranking = "best") -> int | None:
    """Return a game's place, however far down it is, or None if it is not in that ranking."""
    (where, values), order = _ranked(scope, ranking)
    query = f"""SELECT count(*) FROM games WHERE {where}
        AND ({order}) <= (SELECT {order} FROM games WHERE {where} AND id = ?)"""
    with history.database.reading() as db:
        return int(db.execute(query, (*values, *values, game_id)).fetchone()[0]) or None


def _ranked(scope: Scope, ranking: Ranking) -> tuple[Condition, str]:
    """Return the SQL for the games of a ranking, and for their order."""
    (where, values), (condition, figure) = scope.sql(), _RANKINGS[ranking]
    # A tie goes to the earlier game, and never by id, which changes with an export and import.
    return (f"{where} AND sort_key IS NOT NULL AND {condition}", values), f"{figure}, at, digest"


def to_beat(history: History, category: Category, player: Player) -> Best | None:
    for game in best_games(history, Scope(category, player), places=1):
        try:
            text = history.text(game.id)
        except DamagedError:
            text = None
        return Best(game.summary.value or 0, Record.parse(text) if text else None)
    return None


def rival(history: History, category: Category, player: Player) -> Rival | None:
    others = [other for other in history.players() if other.key != player.key]
    rivals = [
        Rival(other, game.summary.value or 0)
        for other in others
        for game in best_games(history, Scope(category, other), places=1)
    ]
    best = min if category.ranked_by == "time" else max
    return best(rivals, key=lambda each: each.value, default=None)


def standing(history: History, game_id: int) -> Standing:
    """The game has just been stored, so all the others count as earlier."""
    game = history.game(game_id)
    summary = game.summary
    scope = Scope(summary.category, game.owner or game.source.player)
    where, values = scope.sql()
    others = f"FROM games WHERE {where} AND sort_key NOT NULL AND id != ?"
    values = (*values, game_id)
    middle = f"""SELECT abs(avg(sort_key))
        FROM (SELECT sort_key {others} ORDER BY sort_key LIMIT ? OFFSET ?)"""
    with history.database.reading() as db:
        count, best = db.execute(f"SELECT count(*), abs(min(sort_key)) {others}", values).fetchone()
        (median,) = db.execute(middle, (*values, 2 - count % 2, max(count - 1, 0) // 2)).fetchone()
    measure, place = summary.category.ranked_by, place_of(history, game_id, scope)
    place = place if place and place <= PLACES else None
    praise = summary.value is not None and not (summary.figures and summary.figures.rows == 0)
    return Standing(measure, summary.value, place, best, median, praise)


def was_paused(history: History, game: Stored) -> bool:
    """Tell whether the player stopped the clock and then played on."""
    try:
        text = history.text(game.id) or ""
    except DamagedError:
        return False
    # Searching the text is many times quicker than parsing it. A pause before the first open, or
    # in Blocks before any time has passed, gave the player nothing to think about.
    begun = re.search(r"\n\d+ open " if game.summary.metrics else r"\n[1-9]\d* ", text)
    return begun is not None and " resume\n" in text[begun.start() :]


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
    """Return the levels at which somebody has games."""
    where, values = whose(who)
    games = f"FROM games WHERE subject = name AND {where}"
    # This steps through the index from one level to the next. GROUP BY would read every game.
    query = f"""WITH RECURSIVE played(name) AS (
            SELECT min(subject) FROM games UNION ALL
            SELECT (SELECT min(subject) FROM games WHERE subject > name) FROM played
                WHERE name NOT NULL)
        SELECT name, (SELECT max(at) {games}),
            abs((SELECT min(sort_key) {games} AND sort_key NOT NULL)) FROM played"""
    with history.database.reading() as db:
        found = db.execute(query, 2 * values)
        return [Level(rows.category_of(key), at, best) for key, at, best in found if at is not None]


def nearest(wanted: Category, played: list[Level]) -> Category:
    """Return `wanted` if it was played, or else the latest level, of the same game if possible."""

    def nearness(level: Level) -> tuple[bool, bool, int]:
        return level.category == wanted, level.category.game == wanted.game, level.last_played

    return max(played, key=nearness).category if played else wanted


def top_ten(history: History, scope: Scope, ranking: Ranking, player: Player) -> TopTen:
    """The latest game is the one that `player` played last at this level, if it is ranked here."""
    games = best_games(history, scope, ranking)
    places = {game.id: place for place, game in enumerate(games, 1)}
    (latest,) = select_ids(history, Scope(scope.category, player).sql(), NEWEST_FIRST, 1) or [0]
    if latest not in places and (place := place_of(history, latest, scope, ranking)):
        places[latest] = place
        games += history.page([latest])
    paused = {game.id for game in games if was_paused(history, game)}
    return TopTen(games, places, paused, latest if latest in places else None)
