"""Word the message that carries a challenge, and the lines under its board."""

from datetime import date
from typing import TYPE_CHECKING

from sweeper.errors import excerpt
from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines.challenge import Challenge, day_of, rival_of, write_code
from sweeper.record import Record
from sweeper.text import result
from sweeper.text.metrics import difficulty_name, seconds

if TYPE_CHECKING:
    from sweeper.storage.history.rows import Summary


def message(challenge: Challenge, rival: str = "", rival_ms: int | None = None) -> str:
    """Word a challenge, or the answer to one that came with a rival's time.

    The code comes last, so that a message which is cut short is recognised as such.
    """
    level = difficulty_name(challenge.difficulty)
    board = f"{level}, {challenge.day}" if challenge.day else level
    name, facts = excerpt(challenge.player), {"board": board, "time": seconds(challenge.time_ms)}
    if challenge.time_ms is None:
        dare = _("Can you clear this Minesweeper board ({board})?", board=board)
    elif name:
        dare = _("{name} cleared this Minesweeper board ({board}) in {time}.", name=name, **facts)
    else:
        dare = _("I cleared this Minesweeper board ({board}) in {time}.", **facts)
    if challenge.time_ms is not None:
        reply = _("{name} took {time}.", name=excerpt(rival) or _("You"), time=seconds(rival_ms))
        dare += " " + (_("Can you beat that?") if rival_ms is None else reply)
    how = _("Copy this message, then press Ctrl+V (Cmd+V on a Mac) in Sweeper.")
    return f"{dare}\n{how}\n{write_code(challenge)}"


def title(record: Record) -> str:
    day, name = day_of(record), rival_of(record)[0]
    if day == date.today().isoformat():
        return _("Today's Board")
    if day:
        return _("The board of {date}", date=day)
    return _("{name}'s challenge", name=excerpt(name, 24)) if name else _("A friend's challenge")


def go_text(go: "Summary") -> str:
    if go.result == State.WON:
        return _("won with help") if go.help else seconds(go.time_ms)
    return _("lost") if go.result == State.LOST else _("given up")


def comparison(record: Record, first: "Summary") -> str:
    """Set the player's first go beside the rival's time."""
    name, time = rival_of(record)
    if time is None:
        return _("Your first go: {result}.", result=go_text(first))
    name = excerpt(name, 24) or _("Your friend")
    both = _("{name}: {time}. You: {result}.", name=name, time=seconds(time), result=go_text(first))
    if first.result != State.WON or first.help:
        return both
    gap = seconds(abs(first.time_ms - time))
    if first.time_ms < time:
        return f"{both}\n" + _("You win by {gap}.", gap=gap)
    if first.time_ms > time:
        return f"{both}\n" + _("{name} wins by {gap}.", name=name, gap=gap)
    return f"{both}\n" + _("It is a tie.")


def pace_line(record: Record, cells_ahead: int) -> str:
    return result.pace_line(cells_ahead, excerpt(rival_of(record)[0], 24) or _("the time to beat"))
