"""Minesweeper and Blocks share these states, protocols, listeners and header values."""

import operator
import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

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
_TOO_LARGE_SEED = 10**SEED_DIGITS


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
    """Both engines derive from this. Times are whole milliseconds of play."""

    record: Record
    state: State
    seed: int
    paused: bool = False
    now: int = 0
    """The game has reached this time."""
    _subscribers: "Subscribers[Any]"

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
        return self.now

    @property
    def help(self) -> list[str]:
        """These words say why the game is practice. There are none while it would rank."""
        return header_help(self.record)

    def play(self, move: Move) -> None:
        """Apply a move, record it and tell the listeners."""

    def act(self, kind: str, time: int | None = None) -> object:
        """Play a move at `time`, or else at `now`, unless the game is paused or over."""

    def pause(self, time: int | None = None) -> None:
        self.act("pause", time)

    def resume(self) -> None:
        if self.paused:
            self.play(Move(self.now, "resume"))

    def abandon(self, time: int | None = None) -> None:
        self.resume()
        self.act("abandon", time)

    def check_time(self, time: int) -> None:
        """Raise RuleError unless the game may now be taken to this time."""
        if self._subscribers.busy:
            raise RuleError("a listener may not make moves")
        if type(time) is not int or not self.now <= time <= LATEST_TIME:
            late = excerpt(str(time))
            raise RuleError("the time {time} cannot follow {before} ms", time=late, before=self.now)

    def _check_order(self, move: Move) -> None:
        self.check_time(move.time)
        if self.state in ENDED:
            raise RuleError("there is a move after the end of the game")
        if self.paused != (move.kind == "resume") or (self.paused and move.time != self.now):
            raise RuleError("a pause must be followed by a resume at the same time")

    def _set_seed(self, seed: int) -> None:
        # Random takes None or a text too, but no Record could then repeat the game.
        self.seed = operator.index(seed)
        if abs(self.seed) >= _TOO_LARGE_SEED:
            raise RuleError("a seed has at most {most:,} digits", most=SEED_DIGITS)

    def _replay(self, record: Record, count: int | None) -> Self:
        """Give a new game the header and the first `count` moves of a Record, or all of them."""
        self.record.header = dict(record.header)
        for index, move in enumerate(record.moves[:count]):
            try:
                self.play(move)
            except SweeperError as error:
                raise error.at(line=line_of(record, index)) from None
        return self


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
    moves = [move for move in record.moves[:count] if move.kind not in CLOSING_MOVES]
    branched = Record(record.game, header, moves)
    add_help(branched, reason)
    return branched
