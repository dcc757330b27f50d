"""What Minesweeper and Blocks have in common, for the code that serves both."""

from enum import StrEnum
from typing import Literal, Protocol

from sweeper.errors import RuleError, SweeperError, excerpt
from sweeper.record import LATEST_TIME, Move, Record, line_of

Measure = Literal["time", "score", "rows"]


class Word(StrEnum):
    """A named constant that is equal to a public string, and prints as that string does.

    Compare with `==`, since a value that was read from a file or a database is a plain string.
    """

    def __repr__(self) -> str:
        return repr(self.value)


class State(Word):
    READY = "ready"
    """No cell is open yet. A game of Blocks is never in this state."""
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


ENDED = frozenset({State.WON, State.LOST, State.ABANDONED})


class Category(Protocol):
    """What a top ten is kept for: the `Rules` of Minesweeper, or a `Mode` of Blocks."""

    @property
    def game(self) -> Literal["mines", "blocks"]: ...

    @property
    def level(self) -> str:
        """The name of the standard level, `custom`, or the name of the mode."""

    @property
    def key(self) -> str:
        """The name under which the history stores it, so its spelling may never change."""

    @property
    def ranked_by(self) -> Measure:
        """What orders the top ten: the shortest time of a win, or the most points or rows."""

    @property
    def order(self) -> tuple[int, ...]:
        """A key that sorts the standard levels first, then custom boards, then Blocks."""


class Game(Protocol):
    """One game of either kind. Times are whole milliseconds of play."""

    record: Record
    seed: int
    state: State
    paused: bool
    now: int
    """The time that the game has reached."""

    @property
    def over(self) -> bool:
        return self.state in ENDED

    @property
    def running(self) -> bool:
        """Whether the clock runs: the game has begun, and is neither paused nor over."""
        return self.state == State.PLAYING and not self.paused

    @property
    def category(self) -> Category:
        """The top ten that the game competes in."""

    @property
    def time_ms(self) -> int:
        """The time that the player's clock shows."""

    @property
    def help(self) -> list[str]:
        """Why the game is practice. The list is empty while the game would be ranked."""

    def play(self, move: Move) -> None:
        """Apply a move, record it and tell the listeners."""

    def pause(self, time: int | None = None) -> None:
        """Stop the clock at `time`, or else at `now`."""

    def resume(self) -> None:
        """Go on from a pause, if there is one."""

    def abandon(self, time: int | None = None) -> None:
        """Give the game up at `time`, or else at `now`."""


def check_order(game: Game, move: Move) -> None:
    """Raise RuleError unless a move of this kind may come next, at this time."""
    if game.state in ENDED:
        raise RuleError("there is a move after the end of the game")
    if game.paused != (move.kind == "resume") or (game.paused and move.time != game.now):
        raise RuleError("a pause must be followed by a resume at the same time")
    check_time(game, move.time)


def check_time(game: Game, time: int) -> None:
    if type(time) is not int or not game.now <= time <= LATEST_TIME:
        raise RuleError(
            "the time {time} cannot follow {before} ms", time=excerpt(str(time)), before=game.now
        )


def play_record(game: Game, record: Record, count: int | None) -> None:
    """Give a new game the header and the first `count` moves of a Record, or all of them."""
    game.record.header = dict(record.header)
    for index, move in enumerate(record.moves[:count]):
        try:
            game.play(move)
        except SweeperError as error:
            raise error.at(line=line_of(record, index)) from None
