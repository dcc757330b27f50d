"""Turns a Record back into mouse events, for the formats that store nothing else.

A Record says what happened, which the keyboard, flag mode or a click on a number may have done.
Each move becomes the plain click that does the same in every program.
"""

from collections.abc import Iterable

from sweeper.formats.recording import Event
from sweeper.mines import MARKS, SWEEPS, UNITS, Cell, Kind, Minesweeper, cell_of, tiles
from sweeper.mines.challenge import is_challenge
from sweeper.mines.gestures import cell_at
from sweeper.record import Move

Point = tuple[int, int]


def is_known_board(game: Minesweeper) -> bool:
    """A known board is the only mark that other formats have for a game that must not rank."""
    return bool(game.help) or is_challenge(game.record)


def mouse_events(game: Minesweeper, moves: Iterable[Move], *, question_marks: bool) -> list[Event]:
    """Return the events of a game's moves on 16-pixel cells, timed from the opening release.

    With `question_marks` they begin switched on. Without, one counts as no mark at all.
    """
    writer = _EventWriter(Minesweeper.from_record(game.record, 0), question_marks)
    start = game.now - game.time_ms
    for move in moves:
        writer.add(move, max(move.time - start, 0))
    if writer.events and max(time for time, *_rest in writer.events) < game.time_ms:
        writer.events.append((game.time_ms, "mv", *writer.pointer))
    return writer.events


class _EventWriter:
    def __init__(self, game: Minesweeper, question_marks: bool) -> None:
        self.events: list[Event] = []
        self.pointer: Point = (-1, -1)
        self._game = game
        self._has_question_marks = self._question_marks_on = question_marks
        # A press waits here with its index, time and place, and is written if it ends in a click.
        self._pressed: tuple[int, int, Point] | None = None

    def add(self, move: Move, time: int) -> None:
        kind = move.kind
        if kind == Kind.POINT:
            x, y = move.args
            self._move((x, y), time)
        elif kind in (Kind.PRESS, Kind.PRESS_BLOCK):
            if self._pressed is None and cell_at(self._game, *self.pointer):
                self._pressed = len(self.events), time, self.pointer
        elif kind in SWEEPS:
            self._click("l" if kind == Kind.OPEN else "m", self._on(cell_of(move)), time)
        elif kind in MARKS:
            self._mark(cell_of(move), MARKS[kind], time)
        elif kind == Kind.WASTE_LEFT:
            self._click("l", self._off_board(), time)
        elif kind == Kind.WASTE_RIGHT:
            cell = cell_at(self._game, *self.pointer)
            harmless = cell is not None and self._game.tile(cell) < tiles.COVERED
            self._pressed = None
            self._click("r", self.pointer if harmless else self._off_board(), time)
        elif kind in (Kind.RELEASE, Kind.PAUSE):
            self._pressed = None
        self._game.play(move)

    def _mark(self, cell: Cell, new: int, time: int) -> None:
        self._pressed = None
        tile = self._game.tile(cell)
        if not self._has_question_marks:
            if tiles.FLAG in (tile, new):
                self._click("r", self._on(cell), time)
            return
        while tile != new:
            if tile == tiles.FLAG:
                if self._question_marks_on != (new == tiles.QUESTION):
                    self._question_marks_on = not self._question_marks_on
                    self.events.append((time, "mt", *self.pointer))
                tile = new
            else:
                tile = tiles.FLAG if tile == tiles.COVERED else tiles.COVERED
            self._click("r", self._on(cell), time)

    def _click(self, button: str, point: Point, time: int) -> None:
        self._move(point, time)
        index, pressed_at, place = self._pressed or (len(self.events), time, point)
        self._pressed = None
        self.events.insert(index, (pressed_at, button + "c", *place))
        self.events.append((time, button + "r", *point))

    def _move(self, point: Point, time: int) -> None:
        if point != self.pointer:
            self.pointer = point
            self.events.append((time, "mv", *point))

    def _on(self, cell: Cell) -> Point:
        if cell_at(self._game, *self.pointer) == cell:
            return self.pointer
        row, col = cell
        return col * UNITS + UNITS // 2, row * UNITS + UNITS // 2

    def _off_board(self) -> Point:
        return (-1, -1) if cell_at(self._game, *self.pointer) else self.pointer
