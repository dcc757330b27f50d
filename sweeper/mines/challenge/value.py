"""A board that several people play from the same cell, and how a Record says that it is one."""

import re
from dataclasses import dataclass
from typing import Self

from sweeper.errors import RuleError
from sweeper.game import State
from sweeper.mines.board import Layout
from sweeper.mines.game import Kind, Minesweeper, cell_of
from sweeper.mines.rules import Cell, Difficulty
from sweeper.record import Record

_START, _DAY, _RIVAL, _RIVAL_TIME = HEADER_KEYS = ("challenge", "daily", "rival", "rival-time")


@dataclass(frozen=True)
class Challenge:
    rows: int
    cols: int
    mine_cells: tuple[Cell, ...]
    """The mines, in reading order."""
    start: Cell
    player: str = ""
    time_ms: int | None = None
    """The time to beat, if `player` cleared the board without help."""
    day: str | None = None
    """A daily board has its date here, such as 2026-03-14."""

    @classmethod
    def set_by(cls, game: Minesweeper) -> Self:
        """The challenge to do better than a game, on its board and from its first cell."""
        layout, record = game.board.layout, game.record
        if layout is None:
            raise RuleError("this game has no board yet, because no cell was opened")
        return cls(
            *game.difficulty.size,
            tuple(layout.mine_cells()),
            start_of(record) or _first_cell(game, layout),
            record.header.get("player", ""),
            game.time_ms if game.state == State.WON and not game.help else None,
            day_of(record),
        )

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.rows, self.cols, len(self.mine_cells))

    @property
    def layout(self) -> Layout:
        return Layout.of_cells(self.rows, self.cols, self.mine_cells)

    def record(self) -> Record:
        """A game of this challenge, before its first click."""
        game = Minesweeper(self.difficulty)
        game.lay(self.mine_cells)
        values = {
            _START: f"{self.start[0]} {self.start[1]}",
            _DAY: self.day,
            _RIVAL: self.player,
            _RIVAL_TIME: None if self.time_ms is None else str(self.time_ms),
        }
        game.record.header.update({key: value for key, value in values.items() if value})
        return game.record


# Any file may use these header keys for something else, so a value of another form is ignored.


def start_of(record: Record) -> Cell | None:
    """The cell at which a challenge begins. Other games have none."""
    found = re.fullmatch(r"([0-9]{1,3}) ([0-9]{1,3})", record.header.get(_START, ""))
    return (int(found[1]), int(found[2])) if found and record.game == "mines" else None


def is_challenge(record: Record) -> bool:
    return start_of(record) is not None


def day_of(record: Record) -> str | None:
    """The date of the daily board on which a game is played."""
    day = record.header.get(_DAY, "")
    is_date = re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", day)
    return day if is_date and is_challenge(record) else None


def rival_of(record: Record) -> tuple[str, int | None]:
    """The name of whoever set a challenge, and their time. Either may be missing."""
    time = record.header.get(_RIVAL_TIME, "")
    return record.header.get(_RIVAL, ""), int(time) if re.fullmatch("[0-9]{1,13}", time) else None


def _first_cell(game: Minesweeper, layout: Layout) -> Cell:
    """The first cell that was opened. If that is a mine or missing, a lowest number stands in."""
    moves = (game.record.moves[index] for index in game.changes)
    first = next((cell_of(move) for move in moves if move.kind == Kind.OPEN), None)
    if first and not layout.has_mine(first):
        return first
    return layout.grid.cell(layout.numbers.index(min(layout.numbers)))
