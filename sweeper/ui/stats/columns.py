"""The columns of a table of stored games."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Literal

from sweeper.game import Category
from sweeper.i18n import _, later
from sweeper.mines.metrics import ratio
from sweeper.storage.history import Stored
from sweeper.text.metrics import DASH, METRICS, number, seconds
from sweeper.text.names import date_text, player_name
from sweeper.ui.stats.table import Column, Order

_RESULTS = {"won": later("Won"), "lost": later("Lost"), "abandoned": later("Abandoned")}
_LOWEST_FIRST = ("time_ms", "rqp", "estimated_ms", "clicks", "path", "player")
_BLOCKS = {
    "score": (later("Score"), later("Points for rows and drops.")),
    "rows": (later("Rows"), later("The rows cleared.")),
    "level": (later("Level"), later("The level reached.")),
    "time_ms": (later("Time"), later("From the first piece to the end, without pauses.")),
    "pieces": (later("Pieces"), later("The pieces placed.")),
    "pieces_per_second": (later("Pieces/s"), later("Speed: pieces placed in a second.")),
}


def game_columns(category: Category) -> dict[str, Column[Stored]]:
    """Every column that games of this level have, by the key that the history sorts it by."""
    practice = _("Practice is a game with help. It counts in no figure.")
    mines = category.game == "mines"
    words = {key: (text.name, text.meaning) for key, text in METRICS.items()} if mines else _BLOCKS
    columns = [
        _column("date", _("Date"), when_played, _("When the game ended."), "w"),
        _column("result", _("Result"), _result, practice, "w"),
        *(
            _column(key, _(name), partial(_figure, key), _(meaning), "e")
            for key, (name, meaning) in words.items()
        ),
        _column("player", _("Player"), _player, _("Who played the game."), "w"),
    ]
    return {column.key: column for column in columns}


def _column(
    key: str, name: str, write: Callable[[Stored], str], meaning: str, anchor: Literal["e", "w"]
) -> Column[Stored]:
    return Column(key, name, write, meaning, anchor, Order(key, key not in _LOWEST_FIRST))


def _figure(key: str, game: Stored) -> str:
    summary = game.summary
    if summary.metrics:
        return METRICS[key].write(summary.metrics)
    if key == "time_ms" or not summary.figures:
        return seconds(summary.time_ms)
    if key == "pieces_per_second":
        return number(ratio(1000 * summary.figures.pieces, summary.time_ms))
    return f"{getattr(summary.figures, key):,}"


def _player(game: Stored) -> str:
    played_here = game.source.origin == "played"
    return player_name(game.owner if game.owner and played_here else game.source.player, 20)


def when_played(game: Stored, with_time: bool = True) -> str:
    """Today's games always show their time."""
    when = game.source.local_date
    if when and when.date() == date.today():
        return _("Today {time}", time=f"{when:%H:%M}")
    return date_text(when) if with_time or not when else when.date().isoformat()


def _result(game: Stored) -> str:
    result = _(_RESULTS.get(game.summary.result, DASH))
    if game.summary.help:
        return _("{result}, practice", result=result)
    if game.summary.daily:
        return _("{result}, daily board", result=result)
    return _("{result}, challenge", result=result) if game.summary.challenge else result
