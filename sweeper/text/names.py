"""Write categories, players, dates and ranked values."""

import re
from datetime import datetime

from sweeper.errors import excerpt
from sweeper.game import Category, Game, State
from sweeper.i18n import _, later
from sweeper.mines import Rules
from sweeper.record import Record
from sweeper.storage.players import Player, player_of
from sweeper.text.metrics import DASH, difficulty_name, seconds

_MODE_NAMES = {
    "marathon": later("Marathon"),
    "sprint": later("Sprint"),
    "classic": later("Classic"),
}


def mode_name(mode: str) -> str:
    return _(_MODE_NAMES.get(mode, mode))


def category_name(category: Category) -> str:
    if not isinstance(category, Rules):
        return _("Blocks: {mode}", mode=mode_name(category.level))
    if category.hard:
        level = difficulty_name(category.difficulty._replace(no_guess=False))
        return _("{level}, hard logic", level=level)
    return difficulty_name(category.difficulty)


def best_title(category: Category) -> str:
    return _("Best Times") if category.ranked_by == "time" else _("Best Scores")


def player_name(player: Player | str, longest: int = 30) -> str:
    """`player` is a string for a name that comes from another program's replay."""
    if isinstance(player, Player):
        return excerpt(player.name, longest) or _("Player 1")
    return excerpt(player, longest) or _("Nameless player")


def other_player(record: Record, reader: Player) -> str:
    """Return the name of whoever played a game, or nothing if that was the reader."""
    player = player_of(record)
    if player.name == reader.name:
        return ""
    return player_name(player.name if record.header.get("origin") == "imported" else player)


def file_stem(game: Game) -> str:
    """Name the file of a game that is over, such as "Ann Expert 49.25"."""
    time = f"{game.time_ms / 1000:.3f}".removesuffix("0")
    result = _("{time} lost", time=time) if game.state == State.LOST else time
    words = (player_of(game.record).name[:40], category_name(game.category), result)
    # These are the characters that some system forbids in the name of a file.
    return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", " ".join(words)).split()).lstrip(". ")


def date_text(date: datetime | None) -> str:
    return date.isoformat(" ", "minutes")[:16] if date else DASH


def value_text(measure: str, value: float | None, digits: int = 3) -> str:
    """Write a time, a score or a count of rows."""
    if measure == "time":
        return seconds(value, digits)
    return DASH if value is None else f"{value:,.0f}"
