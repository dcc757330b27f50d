"""Word the footer of a game: the time to beat while it runs, and then its result."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweeper.errors import excerpt
from sweeper.game import State
from sweeper.i18n import _, later, plural
from sweeper.mines import Minesweeper
from sweeper.mines.metrics import Metrics, apparent_bbbv, click_counts, ratio
from sweeper.text.metrics import metric_text, number, percent, seconds
from sweeper.text.names import player_name

if TYPE_CHECKING:
    from sweeper.storage.history.rankings import Rival, Standing
    from sweeper.storage.history.rows import Source

# Counting 3BV several times a second is too slow for a larger board.
LIVE_CELLS = 10_000

_HELP_NAMES = {
    "retry": later("same board"),
    "undo": later("undo"),
    "play-on": later("played on after a loss"),
    "seed": later("chosen seed"),
    "loaded": later("loaded"),
    "replay": later("from a replay"),
    "shown": later("shown in another window"),
    "hint": later("hint"),
    "odds": later("odds"),
    "dimming": later("dimmed numbers"),
    "auto-flag": later("flagging by a number"),
}


def headline(game: Minesweeper, standing: "Standing | None") -> tuple[str, str]:
    """Return the text and the tone of a game that has ended."""
    time = seconds(game.time_ms)
    if game.state != State.WON:
        return _("Lost at {time}", time=seconds(game.time_ms // 100 * 100, 1)), "bad"
    if not game.time_ms:
        return _("Won by the first click"), "text"
    if not standing or not standing.is_record:
        return _("Won in {time}", time=time), "good"
    if standing.gain is None:
        return _("First win: {time}", time=time), "good"
    return _("New best time: {time}", time=time), "good"


def time_to_beat(best: int | None) -> str:
    return _("No best time yet") if best is None else _("Time to beat: {time}", time=seconds(best))


def start_note(game: Minesweeper) -> str:
    if game.board.layout:
        return _("Click a cell to start.")
    if game.rules.hard:
        return _(
            "Click any cell to start. No guess is needed, but the simple rules are not enough."
        )
    if game.difficulty.no_guess:
        return _("Click any cell to start. Logic alone can clear this board, with no guessing.")
    return _("Click any cell to start. The first one is always safe.")


def pace_line(cells_ahead: int, rival: str = "") -> str:
    n, name = abs(cells_ahead), rival or _("your best game")
    if cells_ahead > 0:
        return plural(n, "▲ {n} cell ahead of {name}", "▲ {n} cells ahead of {name}", name=name)
    if cells_ahead < 0:
        return plural(n, "▼ {n} cell behind {name}", "▼ {n} cells behind {name}", name=name)
    return _("Level with {name}", name=name)


def practice_note(help: Sequence[str]) -> str:
    reasons = ", ".join(_(_HELP_NAMES[reason]) for reason in help if reason in _HELP_NAMES)
    note = _("Practice, not ranked") if help else ""
    return f"{note} ({reasons})" if reasons else note


def who_and_when(source: "Source") -> str:
    date = source.local_date
    parts = (excerpt(source.player, 30), f"{date:%Y-%m-%d %H:%M}" if date else "")
    return " · ".join(filter(None, parts))


def result_line(metrics: Metrics) -> str:
    return " · ".join(
        (
            f"3BV {metric_text('bbbv', metrics)}",
            f"{number(metrics.bbbv_per_second)} 3BV/s",
            plural(metrics.clicks, "{n} click", "{n} clicks"),
            _("{share} efficiency", share=percent(metrics.efficiency)),
        )
    )


def against_best(standing: "Standing | None") -> str:
    """Set a win beside the best of the earlier ones."""
    if not standing:
        return ""
    if standing.gain is None:
        return _("This win is now your time to beat.")
    best, gap = seconds(standing.previous_best), seconds(abs(standing.gain))
    if standing.gain > 0:
        return _("{gap} faster than your old best, {best}.", gap=gap, best=best)
    if standing.gain < 0:
        return _("{gap} slower than your best, {best}.", gap=gap, best=best)
    return _("That equals your best time.")


def rivals_best(rival: "Rival") -> str:
    return _("{name}'s best: {time}", name=player_name(rival.player), time=seconds(rival.value))


def against_rival(ms: int, rival: "Rival") -> str:
    name, best = player_name(rival.player), seconds(rival.value)
    gap = seconds(abs(ms - rival.value))
    if ms < rival.value:
        return _("You beat {name}'s best, {best}, by {gap}.", name=name, best=best, gap=gap)
    if ms > rival.value:
        return _("{gap} slower than {name}'s best, {best}.", name=name, best=best, gap=gap)
    return _("That equals {name}'s best time.", name=name)


def against_median(standing: "Standing | None") -> str:
    if not standing or standing.median is None:
        return ""
    return _("The median of your earlier wins is {time}.", time=seconds(standing.median))


def live_line(game: Minesweeper, ms: int) -> str:
    solved = apparent_bbbv(game.board)
    return _(
        "About {speed} 3BV/s · {efficiency} efficiency",
        speed=number(ratio(1000 * solved, ms)),
        efficiency=percent(ratio(solved, sum(click_counts(game)))),
    )
