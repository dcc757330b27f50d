"""Minesweeper and Blocks share these states, protocols, listeners and header values."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Generic, Literal, Protocol, TypeVar

from sweeper.errors import FormatError, RuleError, SweeperError, excerpt
from sweeper.record import (
    CLOSING_MOVES,
    LATEST_TIME,
    PROVENANCE,
    SEED_DIGITS,
    Move,
    Record,
    line_of,
    one_of,
)

Measure = Literal["time", "score", "rows"]
Listener = TypeVar("Listener")

_HEADER_DIGITS = 100


class Word(StrEnum):
    """A Word is a named constant that equals a public string, and prints as that string does.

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
    """A top ten is kept for each category: the `Rules` of Minesweeper, or a `Mode` of Blocks."""

    @property
    def game(self) -> Literal["mines", "blocks"]: ...

    @property
    def level(self) -> str:
        """This is the name of the standard level, `custom`, or the name of the mode."""

    @property
    def key(self) -> str:
        """The history stores this name, so its spelling may never change."""

    @property
    def ranked_by(self) -> Measure:
        """The top ten is ordered by the shortest time of a win, or the most points or rows."""

    @property
    def order(self) -> tuple[int, ...]:
        """This sorts the standard levels first, then custom boards, then Blocks."""


class Game(Protocol):
    """Both engines offer this. Times are whole milliseconds of play."""

    record: Record
    seed: int
    state: State
    paused: bool
    now: int
    """The game has reached this time."""

    @property
    def over(self) -> bool:
        return self.state in ENDED

    @property
    def running(self) -> bool:
        """The clock runs once the game has begun, while it is neither paused nor over."""
        return self.state == State.PLAYING and not self.paused

    @property
    def category(self) -> Category:
        """The game competes in the top ten of this category."""

    @property
    def time_ms(self) -> int:
        """The player's clock shows this time, which starts at the first open or the first piece."""

    @property
    def help(self) -> list[str]:
        """These words say why the game is practice. There are none while it would rank."""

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


class Subscribers(Generic[Listener]):
    def __init__(self) -> None:
        self.listeners: dict[object, Listener] = {}
        self.busy = False
        """This is true while listeners are told, when a move would reach some out of order."""

    def add(self, listener: Listener) -> Callable[[], None]:
        """Subscribe. The function returned unsubscribes, and may be called at any time."""
        key = object()
        self.listeners[key] = listener

        def unsubscribe() -> None:
            self.listeners.pop(key, None)

        return unsubscribe

    def tell(self, *calls: Callable[[Listener], object]) -> None:
        """Make each call on every listener, in the order in which they subscribed."""
        self.busy = True
        try:
            for call in calls:
                for key, listener in list(self.listeners.items()):
                    if key in self.listeners:
                        call(listener)
        finally:
            self.busy = False


# The values in a header


def seed_text(seed: int) -> str:
    if abs(seed) >= 10**SEED_DIGITS:
        raise RuleError("a seed has at most {most:,} digits", most=SEED_DIGITS)
    return str(seed)


def header_number(record: Record, key: str, default: int | None = None) -> int:
    value = record.header.get(key)
    if value is None:
        if default is None:
            raise FormatError("the header has no '{key}'", key=key)
        return default
    digits = SEED_DIGITS if key == "seed" else _HEADER_DIGITS
    if not re.fullmatch(f"-?[0-9]{{1,{digits}}}", value):
        error = FormatError("'{key}' is '{value}', not a number", key=key, value=excerpt(value))
        raise error.at(line=line_of(record, key))
    return int(value)


def header_word(record: Record, key: str, words: Sequence[str]) -> str:
    """Read a value that must be one of `words`. A missing key gives the first of them."""
    try:
        return one_of(key, record.header.get(key, words[0]), words)
    except FormatError as error:
        raise error.at(line=line_of(record, key)) from None


def header_help(record: Record) -> list[str]:
    """Return the words that make the game practice, such as `retry`, `undo` and `seed`."""
    return record.header.get("help", "").split()


def add_help(record: Record, reason: str) -> None:
    record.header["help"] = " ".join(dict.fromkeys([*header_help(record), reason]))


def branch(record: Record, count: int, reason: str) -> Record:
    """Return the start of a new, unranked game: the first `count` moves of another."""
    header = {key: value for key, value in record.header.items() if key not in PROVENANCE}
    moves = [m for m in record.moves[:count] if m.kind not in CLOSING_MOVES]
    branched = Record(record.game, header, moves)
    add_help(branched, reason)
    return branched
