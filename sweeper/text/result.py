"""What the footer says about a game: its level while it runs, and its result when it has ended."""

from typing import TYPE_CHECKING

from sweeper.errors import excerpt
from sweeper.i18n import _, later, plural
from sweeper.mines.game import Minesweeper
from sweeper.states import State
from sweeper.text.metrics import METRICS, difficulty_name, number, percent, seconds

if TYPE_CHECKING:
    from sweeper.mines.metrics import Metrics
    from sweeper.storage.bests import Standing
    from sweeper.storage.summary import Source

# Counting 3BV several times a second is too slow for a larger board.
LIVE_CELLS = 10_000

_HELP_NAMES = {
    "retry": later("same board"),
    "undo": later("undo"),
    "seed": later("chosen seed"),
    "loaded": later("loaded"),
    "replay": later("from a replay"),
    "hint": later("hint"),
    "odds": later("odds"),
    "dimming": later("dimmed numbers"),
    "auto-flag": later("flagging by a number"),
}


def headline(game: Minesweeper, place: int | None) -> tuple[str, str]:
    """The text and its tone."""
    time = seconds(game.time_ms)
    if game.state == State.LOST:
        return _("Lost at {time}", time=seconds(game.time_ms, 1)), "bad"
    if game.state != State.WON:
        return difficulty_name(game.difficulty), "text"
    if place == 1:
        return _("Best time: {time}", time=time), "good"
    if place:
        return _("Place {place}: {time}", place=place, time=time), "good"
    return _("Won in {time}", time=time), "good"


def practice_note(game: Minesweeper) -> str:
    reasons = ", ".join(_(_HELP_NAMES[reason]) for reason in game.help if reason in _HELP_NAMES)
    note = _("Practice, not ranked") if game.help else ""
    return f"{note} ({reasons})" if reasons else note


def who_and_when(source: "Source") -> str:
    date = source.local_date
    parts = (excerpt(source.player, 30), f"{date:%Y-%m-%d %H:%M}" if date else "")
    return " · ".join(filter(None, parts))


def result_line(metrics: "Metrics") -> str:
    return " · ".join(
        (
            f"3BV {METRICS['bbbv'].write(metrics)}",
            f"{number(metrics.bbbv_per_second)} 3BV/s",
            plural(metrics.clicks, "{n} click", "{n} clicks"),
        )
    )


def comparison(game: Minesweeper, place: int | None, standing: "Standing | None") -> str:
    """A win beside the player's best and median."""
    if not standing or standing.previous_best is None or standing.median is None:
        return ""
    if game.state != State.WON:
        return ""

    def gap(ms: float) -> str:
        return f"{seconds(ms, 2)} ({(game.time_ms - ms) / 1000:+.2f})".replace("-", "−")

    median = _("Your median {time}", time=gap(standing.median))
    if place == 1:
        return f"{_('Your old best {time}', time=gap(standing.previous_best))} · {median}"
    return f"{_('Your best {time}', time=gap(standing.previous_best))} · {median}"


def live_line(game: Minesweeper, ms: int) -> str:
    from sweeper.mines.figures import apparent_bbbv
    from sweeper.mines.metrics import click_counts, ratio

    solved = apparent_bbbv(game.board)
    return _(
        "About {speed} 3BV/s · {efficiency} efficiency",
        speed=number(ratio(1000 * solved, ms)),
        efficiency=percent(ratio(solved, sum(click_counts(game)))),
    )
