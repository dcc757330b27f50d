"""The result to beat before a game, and how the game stands among the earlier ones after it."""

import re
from typing import NamedTuple

from sweeper.game import Category, Measure
from sweeper.record import Record
from sweeper.storage.history.database import DamagedError
from sweeper.storage.history.games import History
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import Scope
from sweeper.storage.history.summary import Summary
from sweeper.storage.players import Player


class Best(NamedTuple):
    """A player's best game of one category."""

    id: int
    value: int
    """Milliseconds, points or rows, as the category is ranked."""
    record: Record | None
    """None if its moves are damaged."""


class Rival(NamedTuple):
    """The best of the other players on this computer."""

    player: Player
    value: int


class Standing(NamedTuple):
    """A stored game beside the ranked games that its player had before it."""

    id: int
    measure: Measure
    value: int | None
    """Milliseconds, points or rows. None for a game that is not ranked."""
    place: int | None
    """In the player's top ten."""
    earlier: int
    """How many ranked games came before it."""
    previous_best: int | None
    median: float | None
    praise: bool
    """Whether it can be a record: not if unranked, won by one click, or Blocks with no row."""

    @property
    def gain(self) -> int | None:
        """By how much it beat the previous best. Negative if it fell short."""
        if self.value is None or self.previous_best is None:
            return None
        return (self.previous_best - self.value) * (1 if self.measure == "time" else -1)

    @property
    def is_record(self) -> bool:
        """True also for the first ranked game, which has no `gain`. Equalling is no record."""
        return self.praise and (self.gain is None or self.gain > 0)


def to_beat(history: History, category: Category, player: Player) -> Best | None:
    for game in history.best(Scope(category, player), places=1):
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
        for game in history.best(Scope(category, other), places=1)
    ]
    best = min if category.ranked_by == "time" else max
    return best(rivals, key=lambda each: each.value, default=None)


def standing(history: History, game_id: int) -> Standing:
    """For a game that has just been stored, so that all the others are earlier."""
    game = history.game(game_id)
    summary = game.summary
    scope = Scope(summary.category, game.owner or game.source.player)
    where, values = scope.sql()
    others, values = f"FROM games WHERE {where} AND merit NOT NULL AND id != ?", (*values, game_id)
    middle = f"SELECT abs(avg(merit)) FROM (SELECT merit {others} ORDER BY merit LIMIT ? OFFSET ?)"
    with history.database.reading() as db:
        count, best = db.execute(f"SELECT count(*), abs(min(merit)) {others}", values).fetchone()
        (median,) = db.execute(middle, (*values, 2 - count % 2, max(count - 1, 0) // 2)).fetchone()
    measure, place = summary.category.ranked_by, history.place(game_id, scope)
    return Standing(game_id, measure, summary.value, place, count, best, median, _earned(summary))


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


def _earned(summary: Summary) -> bool:
    if summary.value is None:
        return False
    # The clock starts with the first click, so a game that this click wins takes no time.
    return summary.tally.rows > 0 if summary.tally else summary.time_ms > 0
