"""Word the modes, the clears and the figures of Blocks."""

from typing import TYPE_CHECKING

from sweeper.blocks import Blocks, Clear
from sweeper.game import State
from sweeper.i18n import _, later
from sweeper.text.metrics import seconds
from sweeper.text.names import player_name

if TYPE_CHECKING:
    from sweeper.storage.history.rankings import Rival, Standing

Figures = dict[str, tuple[str, str]]
"""Each figure of a side panel has a label and a value."""

GOALS = {
    "marathon": later("Score all you can in 150 rows, at a speed that rises every ten."),
    "sprint": later("Clear 40 rows as fast as you can."),
    "classic": later("The plain game on a square field. Clear as many rows as you can."),
}
_ROW_NAMES = ("", later("Single"), later("Double"), later("Triple"), later("Quad"))
_SPIN_NAMES = {"": "", "mini": later("Mini T-Spin"), "full": later("T-Spin")}


def clear_name(clear: Clear) -> str:
    return " ".join(
        _(name) for name in (_SPIN_NAMES[clear.spin], _ROW_NAMES[len(clear.rows)]) if name
    )


def clear_extras(clear: Clear, game: Blocks) -> list[str]:
    extras = (
        (clear.emptied, _("All Clear")),
        (clear.back_to_back, _("Back-to-Back")),
        (clear.combo, _("Combo {n}", n=clear.combo)),
        (game.rules.modern, f"+{clear.points:,}"),
    )
    return [text for earned, text in extras if earned]


def clock(ms: int, digits: int = 1) -> str:
    minutes, rest = divmod(ms, 60_000)
    return f"{minutes}:{rest // 1000:02}.{f'{rest % 1000:03}'[:digits]}"


def figures(game: Blocks) -> Figures:
    # The first second would give a wild rate.
    rate = 1000 * game.pieces / max(game.time_ms, 1000)
    points = {"score": (_("Score"), f"{game.score:,}"), "level": (_("Level"), str(game.level))}
    finished_sprint = game.state == State.WON and game.mode == "sprint"
    return (points if game.rules.modern else {}) | {
        "rows": (_("Rows"), str(game.rows)),
        "time": (_("Time"), clock(game.time_ms, 3 if finished_sprint else 1)),
        "rate": (_("Pieces/s"), f"{rate:.2f}"),
    }


def to_go(game: Blocks) -> Figures:
    return {"goal": (_("Rows to go"), str(max((game.rules.goal or 0) - game.rows, 0)))}


def ranked_value(measure: str, value: int) -> str:
    return clock(value, 3) if measure == "time" else f"{value:,}"


def standing_note(standing: "Standing | None") -> str:
    if not standing:
        return ""
    if standing.previous_best is None or standing.gain is None:
        return _("Your first result. Now beat it!")
    best = ranked_value(standing.measure, standing.previous_best)
    if standing.is_record:
        gain = seconds(standing.gain) if standing.measure == "time" else f"{standing.gain:,}"
        return _("That beats your old best, {best}, by {gain}.", best=best, gain=gain)
    if standing.place:
        return _("Place {place}. Your best is {best}.", place=standing.place, best=best)
    return _("Your best is {best}.", best=best)


def rivals_best(measure: str, rival: "Rival | None") -> str:
    if not rival or not rival.value:
        return ""
    value = ranked_value(measure, rival.value)
    return _("{name}'s best: {time}", name=player_name(rival.player), time=value)


def rival_beaten(standing: "Standing | None", rival: "Rival | None") -> str:
    if not (standing and rival and rival.value):
        return ""
    lower_wins = standing.measure == "time"
    if not (standing.value < rival.value if lower_wins else standing.value > rival.value):
        return ""
    best = ranked_value(standing.measure, rival.value)
    return _("You beat {name}'s best, {best}.", name=player_name(rival.player), best=best)
