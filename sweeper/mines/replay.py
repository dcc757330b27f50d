"""Goes back in a game: to watch it, to race against it, to undo, or to practise from it."""

from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sweeper.game import branch
from sweeper.mines.game import MARKS, SWEEPS, Kind, Minesweeper
from sweeper.record import Record


class Replay:
    def __init__(self, record: Record, final: Minesweeper | None = None) -> None:
        """`final` is the game after all the moves. Giving it saves playing them again."""
        self.record = record
        self.final = final or Minesweeper.from_record(record)
        self.game = Minesweeper.from_record(record, 0)
        """This is the game at the present moment. Going back replaces it with a fresh one."""

    @property
    def count(self) -> int:
        return len(self.game.record.moves)

    def seek(self, count: int) -> None:
        if count < self.count:
            self.game = Minesweeper.from_record(self.record, 0)
        for kind, run in groupby(self.record.moves[self.count : count], attrgetter("kind")):
            moves = list(run)
            # Most moves are steps of the pointer. Of several in a row, only the last matters.
            passed = len(moves) - 1 if kind == Kind.POINT else 0
            self.game.record.moves += moves[:passed]
            for move in moves[passed:]:
                self.game.play(move)

    def count_at(self, time: int) -> int:
        return bisect_right(self.record.moves, time, key=lambda move: move.time)

    def count_after_step(self, direction: int) -> int:
        """Return the count of moves that shows one more change of the board (1), or one fewer."""
        changes = self.final.changes
        place = bisect_left(changes, self.count) + direction
        if place > len(changes):
            return len(self.record.moves)
        return changes[place - 1] + 1 if place > 0 else 0


_BOARD_MOVES = frozenset({Kind.LAY, *SWEEPS, *MARKS})


class Pace(NamedTuple):
    """At `times[i]` milliseconds on its clock, a game had `opened[i]` cells open."""

    times: list[int]
    opened: list[int]

    def cells_ahead(self, opened: int, time_ms: int) -> int:
        """Return how many more cells a player has open than this game had at that time."""
        return opened - self.opened[bisect_right(self.times, time_ms) - 1]


def pace_of(record: Record) -> Pace:
    """This replays the game, so keep the answer."""
    game = Minesweeper.from_record(record, 0)
    pace = Pace([0], [0])
    for move in record.moves:
        if move.kind in _BOARD_MOVES:
            game.play(move)
            if game.board.opened > pace.opened[-1]:
                pace.times.append(game.time_ms)
                pace.opened.append(game.board.opened)
    return pace


def practise_from(record: Record, count: int, reason: str = "replay") -> Minesweeper:
    """Start a game that goes on from a Record's first `count` moves, on the same mines."""
    game = Minesweeper.from_record(branch(record, count, reason))
    if game.over:
        return practise_from(record, Minesweeper.from_record(record).changes[-1], reason)
    if game.press != Kind.RELEASE:
        game.act(Kind.RELEASE)
    if game.board.layout is None:
        for move in record.moves[count:]:
            if move.kind == Kind.LAY:
                game.play(move._replace(time=game.now))
    return game


def same_board(game: Minesweeper) -> Minesweeper:
    return practise_from(game.record, 0, "retry")


def undo(game: Minesweeper, change: int = -1) -> Minesweeper:
    """Return the game as it was before one of its `changes`."""
    return practise_from(game.record, game.changes[change], "undo")


def undo_mark(game: Minesweeper, change: int, time: int) -> None:
    """Take a mark back by an ordinary move. It shows nothing new, so the game keeps its rank."""
    *earlier, mark = (game.record.moves[index] for index in game.changes[: change + 1])
    kinds = [move.kind for move in earlier if move.args == mark.args and move.kind in MARKS]
    game.act(kinds[-1] if kinds else Kind.UNMARK, time, *mark.args)
