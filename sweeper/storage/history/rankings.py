"""The best results: the one to beat before a game, the standing after it, and the top tens."""

import re
from typing import Literal, NamedTuple

from sweeper.game import Category, Measure
from sweeper.record import Record
from sweeper.storage.history import rows
from sweeper.storage.history.database import DamagedError
from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import NEWEST_FIRST, Scope, Who, whose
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
    """A player's best game of one category."""

    id: int
    value: int
    """It is in milliseconds, points or rows, as the category is ranked."""
    record: Record | None
    """It is None if the moves are damaged."""


class Rival(NamedTuple):
    """The best of the other players on this computer."""

    player: Player
    value: int


class Standing(NamedTuple):
    """A stored game beside the ranked games that its player had before it."""

    id: int
    measure: Measure
    value: int | None
    """It is None for a game that is not ranked."""
    place: int | None
    """This is the place in the player's top ten."""
    earlier: int
    """How many ranked games came before it."""
    previous_best: int | None
    median: float | None
    praise: bool
    """Whether it can be a record, which a game of Blocks without a cleared row cannot."""

    @property
    def gain(self) -> int | None:
        """By how much it beat the previous best. This is negative if it fell short."""
        if self.value is None or self.previous_best is None:
            return None
        return (self.previous_best - self.value) * (1 if self.measure == "time" else -1)

    @property
    def is_record(self) -> bool:
        """The first ranked game is a record too. A game that equals the best is not."""
        return self.praise and (self.gain is None or self.gain > 0)


def best_games(
    history: History, scope: Scope, ranking: Ranking = "best", places: int = PLACES
) -> list[Stored]:
    games, keys, values = _ranked(scope, ranking)
    with history.database.reading() as db:
        found = db.execute(f"SELECT id {games} ORDER BY {keys} LIMIT ?", (*values, places))
        ids = [row[0] for row in found]
    return history.page(ids)


def place_of(history: History, game_id: int, scope: Scope, ranking: Ranking = "best") -> int | None:
    """A game's place from 1, however far down it is. It has none unless it is in that ranking."""
    games, keys, values = _ranked(scope, ranking)
    with history.database.reading() as db:
        own = db.execute(f"SELECT {keys} {games} AND id = ?", (*values, game_id)).fetchone()
        ahead = f"SELECT count(*) {games} AND ({keys}) <= (?, ?, ?)"
        return int(db.execute(ahead, (*values, *own)).fetchone()[0]) if own else None


def _ranked(scope: Scope, ranking: Ranking) -> tuple[str, str, tuple[object, ...]]:
    """The SQL for the games of a ranking and for their order, and the values that it takes."""
    (where, values), (condition, figure) = scope.sql(), _RANKINGS[ranking]
    # A tie goes to the earlier game, and never by id, which changes with an export and import.
    keys = f"{figure}, at, digest"
    return f"FROM games WHERE {where} AND sort_key IS NOT NULL AND {condition}", keys, values


def to_beat(history: History, category: Category, player: Player) -> Best | None:
    for game in best_games(history, Scope(category, player), places=1):
        try:
            text = history.text(game.id)
        except DamagedError:
            text = None
        return Best(game.id, game.summary.value or 0, Record.parse(text) if text else None)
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
    return Standing(game_id, measure, summary.value, place, count, best, median, praise)


def was_paused(history: History, game: Stored) -> bool:
    """Whether the player stopped the clock and then played on."""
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
    """The difficulties and modes in which somebody has games."""
    where, values = whose(who)
    dates = f"SELECT subject, max(at) FROM games WHERE {where} GROUP BY subject"
    lowest = f"""SELECT subject, abs(min(sort_key)) FROM games
        WHERE {where} AND sort_key IS NOT NULL GROUP BY subject"""
    with history.database.reading() as db:
        bests = dict(db.execute(lowest, values))
        found = db.execute(dates, values)
        return [Level(rows.category_of(key), at, bests.get(key)) for key, at in found]


def nearest(wanted: Category, played: list[Level]) -> Category:
    """`wanted` if it was played, or else the level played last, in the same game if possible."""

    def nearness(level: Level) -> tuple[bool, bool, int]:
        return level.category == wanted, level.category.game == wanted.game, level.last_played

    return max(played, key=nearness).category if played else wanted


def top_ten(history: History, scope: Scope, ranking: Ranking, player: Player) -> TopTen:
    """The latest game is the one that `player` played last at this level, if it is ranked here."""
    games = best_games(history, scope, ranking)
    places = {game.id: place for place, game in enumerate(games, 1)}
    where, values = Scope(scope.category, player).sql()
    with history.database.reading() as db:
        query = f"SELECT id FROM games WHERE {where} ORDER BY {NEWEST_FIRST} LIMIT 1"
        (latest,) = db.execute(query, values).fetchone() or [None]
    if latest and latest not in places and (place := place_of(history, latest, scope, ranking)):
        places[latest] = place
        games += history.page([latest])
    paused = {game.id for game in games if was_paused(history, game)}
    return TopTen(games, places, paused, latest if latest in places else None)
