"""What Minesweeper and Blocks have in common, for the code that serves both."""

from enum import StrEnum
from typing import Literal, Protocol

from sweeper.record import Move, Record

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
