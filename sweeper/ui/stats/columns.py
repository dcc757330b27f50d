"""The columns of a table of games."""

from collections.abc import Callable
from typing import NamedTuple

from sweeper.game import Category
from sweeper.i18n import _, later
from sweeper.mines.metrics import Metrics, ratio
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.summary import Tally
from sweeper.text.metrics import DASH, METRICS, number, seconds
from sweeper.text.names import date_text, player_name

_RESULTS = {"won": later("Won"), "lost": later("Lost"), "abandoned": later("Abandoned")}
_LOWEST_FIRST = ("time_ms", "rqp", "estimated_ms", "clicks", "path", "player", "place")


class Column(NamedTuple):
    key: str
    """One of the storage's ORDERS."""
    name: str
    meaning: str
    write: Callable[[Stored], str]
    numeric: bool = True
    sortable: bool = True
    least_width: int = 0
    """In pixels, for texts that are filled in later."""

    @property
    def descending(self) -> bool:
        """The way that puts the best or the newest on top."""
        return self.key not in _LOWEST_FIRST


def history_columns(category: Category) -> list[Column]:
    practice = _("Practice is a game with help. It counts in no figure.")
    player = _("Who played the game.")
    return [
        Column("date", _("Date"), _("When the game ended."), _date, False),
        Column("result", _("Result"), practice, _result, False),
        *(_blocks_columns() if category.game == "blocks" else _mines_columns()),
        Column("player", _("Player"), player, _player, False),
    ]


def ranking_columns(category: Category, *, with_player: bool) -> list[Column]:
    if category.game == "mines":
        keys = ["time_ms", "bbbv", "bbbv_per_second", "efficiency", "no_flags"]
    elif category.ranked_by == "time":
        keys = ["time_ms", "pieces", "pieces_per_second"]
    elif category.ranked_by == "score":
        keys = ["score", "rows", "level", "time_ms", "pieces_per_second"]
    else:
        keys = ["rows", "time_ms", "pieces"]
    columns = {column.key: column for column in history_columns(category)}
    if with_player:
        keys.insert(0, "player")
    return [*(columns[key] for key in keys), columns["date"]._replace(numeric=True)]


def _player(game: Stored) -> str:
    played_here = game.source.origin == "played"
    return player_name(game.owner if game.owner and played_here else game.source.player, 16)


def _date(game: Stored) -> str:
    return date_text(game.source.local_date)


def _result(game: Stored) -> str:
    result = _(_RESULTS.get(game.summary.result, DASH))
    return _("{result}, practice", result=result) if game.summary.help else result


def _mines_columns() -> list[Column]:
    def of_metrics(write: Callable[[Metrics], str]) -> Callable[[Stored], str]:
        return lambda game: write(game.summary.metrics) if game.summary.metrics else DASH

    return [
        Column(key, _(text.name), _(text.meaning), of_metrics(text.write))
        for key, text in METRICS.items()
    ]


def _blocks_columns() -> list[Column]:
    def of_tally(read: Callable[[Tally], int]) -> Callable[[Stored], str]:
        return lambda game: f"{read(game.summary.tally):,}" if game.summary.tally else DASH

    def pace(game: Stored) -> str:
        tally = game.summary.tally
        return number(ratio(1000 * tally.pieces, game.summary.time_ms) if tally else None)

    time = _("From the first piece to the end, without pauses.")
    return [
        Column("score", _("Score"), _("Points for rows and drops."), of_tally(lambda t: t.score)),
        Column("rows", _("Rows"), _("The rows cleared."), of_tally(lambda t: t.rows)),
        Column("level", _("Level"), _("The level reached."), of_tally(lambda t: t.level)),
        Column("time_ms", _("Time"), time, lambda game: seconds(game.summary.time_ms)),
        Column("pieces", _("Pieces"), _("The pieces placed."), of_tally(lambda t: t.pieces)),
        Column("pieces_per_second", _("Pieces/s"), _("Speed: pieces placed in a second."), pace),
    ]
