"""The questions that come before games are deleted."""

from collections.abc import Sequence

from sweeper.game import Category
from sweeper.i18n import _, plural
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import Who
from sweeper.text.names import category_name, date_text, value_text
from sweeper.ui.kit.dialog import confirm
from sweeper.ui.stats.history_window import HistoryWindow, who_name


def delete_game(window: HistoryWindow, game: Stored) -> None:
    _ask(window, _("Delete this game?"), deletion_warning(game), [game.id])


def deletion_warning(game: Stored) -> str:
    summary, date = game.summary, game.source.local_date
    if summary.value is None:
        result = value_text("time", summary.time_ms)
    else:
        result = value_text(summary.category.ranked_by, summary.value)
    if date is None:
        return _(
            "This game ({result}) and its replay will be deleted. This cannot be undone.",
            result=result,
        )
    return _(
        "The game of {date} ({result}) and its replay will be deleted. This cannot be undone.",
        date=date_text(date),
        result=result,
    )


def delete_games(
    window: HistoryWindow, ids: Sequence[int], who: Who, category: Category | None
) -> None:
    """`category` is None for all levels. A game that is stored meanwhile is not among the ids."""
    if ids:
        text = _(
            "Player: {player}\nLevel: {level}\n\nWins and losses alike will be deleted, with their "
            "replays, best times and statistics. This cannot be undone.",
            player=who_name(who),
            level=category_name(category) if category else _("all, in Minesweeper and Blocks"),
        )
        _ask(window, plural(len(ids), "Delete {n:,} game?", "Delete {n:,} games?"), text, ids)


def _ask(window: HistoryWindow, heading: str, text: str, ids: Sequence[int]) -> None:
    def delete() -> None:
        window.change(lambda history: history.delete(*ids))

    confirm(window.theme, window, heading, text, _("Delete"), delete)
