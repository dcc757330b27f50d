"""What is said about a challenge: the message that carries it, and the lines under its board."""

from sweeper.errors import excerpt
from sweeper.i18n import _
from sweeper.mines.challenge import Challenge, write_code
from sweeper.text.metrics import difficulty_name, seconds


def message(challenge: Challenge) -> str:
    """The code comes last, so that a message which is cut short is recognised as such."""
    level = difficulty_name(challenge.difficulty._replace(no_guess=False))
    board = f"{level}, {challenge.day}" if challenge.day else level
    name, time = excerpt(challenge.player), seconds(challenge.time_ms)
    if challenge.time_ms is None:
        dare = _("Can you clear this Minesweeper board ({board})?", board=board)
    elif name:
        dare = _(
            "{name} cleared this Minesweeper board ({board}) in {time}. Can you beat that?",
            name=name,
            board=board,
            time=time,
        )
    else:
        dare = _(
            "I cleared this Minesweeper board ({board}) in {time}. Can you beat that?",
            board=board,
            time=time,
        )
    return "\n".join(
        [dare, _("Copy this message and paste it into Sweeper."), write_code(challenge)]
    )
