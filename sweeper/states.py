"""Where a game of either kind stands."""

from enum import StrEnum


class Word(StrEnum):
    """A named constant that is equal to a public string, and prints as that string does.

    Compare with `==`, since a value that was read from a file or a database is a plain string.
    """

    def __repr__(self) -> str:
        return repr(self.value)

    def __reduce_ex__(self, protocol: object) -> tuple[type[str], tuple[str]]:
        # A program that reads the pickle need not have Sweeper.
        return str, (self.value,)


class State(Word):
    READY = "ready"
    """Minesweeper only: no cell is open yet."""
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


ENDED = frozenset({State.WON, State.LOST, State.ABANDONED})
