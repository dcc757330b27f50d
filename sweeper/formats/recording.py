"""Turns the mouse events of another program's replay into a game."""

from collections.abc import Sequence

from sweeper.errors import FormatError
from sweeper.game import ENDED, State, add_help
from sweeper.mines import UNITS, Cell, Difficulty, Kind, Layout, Minesweeper
from sweeper.mines.game import FARTHEST, PRESSES
from sweeper.mines.gestures import MAX_WITH_PATH, SAMPLE_MS, Button, Controls, Gestures, cell_at
from sweeper.mines.tiles import COVERED
from sweeper.record import MAX_MOVES, Move, too_many_moves

MAX_EVENTS = 1_000_000

Event = tuple[int, str, int, int]
"""An event has its milliseconds, its kind, and x and y in pixels from the top left corner.

The kinds have the names that the programs share. `mv` is a movement. `lc`, `mc` and `rc` press
the left, middle and right button, and `lr`, `mr` and `rr` release it. `sc` is `lc` with Shift,
`cc` presses the second of two buttons, `pf` is a flag that stood before the start, and `mt`
switches question marks on or off.
"""

_PRESSES: dict[str, Button] = {"lc": "left", "mc": "middle", "rc": "right"}
_RELEASES: dict[str, Button] = {"lr": "left", "mr": "middle", "rr": "right"}

# In the first two the board is known. From 7 to 10 a guess is forgiven, and the last has no rules.
_HELPED_MODES = (1, 2, 7, 8, 9, 10, 0xFFFF)
_NO_GUESS_MODES = (5, 6)
_UNCHECKED = PRESSES | {Kind.POINT}
# Looking a member up on its enum is slow in Python 3.11, and so is calling a NamedTuple's class.
_POINT, _new = Kind.POINT, tuple.__new__


def conditions_of_mode(number: int) -> tuple[bool, bool]:
    """Return whether a mode is helped, and no-guess. Viennasweeper and Metasweeper share them."""
    if 11 <= number <= 16:
        raise FormatError(
            "mode {number}, in which chords or flags cascade, has rules that Sweeper does not play",
            number=number,
        )
    if 16 < number < 0xFFFF:
        raise FormatError("mode {number} has rules that Sweeper does not know", number=number)
    return number in _HELPED_MODES, number in _NO_GUESS_MODES


def check_count(events: int) -> None:
    if events > MAX_EVENTS:
        raise FormatError("the replay has more than the limit of {most:,} events", most=MAX_EVENTS)


def too_long(extension: str) -> FormatError:
    return FormatError("the game is too long for {extension}", extension=extension)


def play(
    layout: Layout,
    events: Sequence[Event],
    program: str = "",
    player: str = "",
    date: str = "",
    helped: bool = False,
    no_guess: bool = False,
    cell_size: int = UNITS,
    question_marks: bool = False,
    click_chords: bool = False,
) -> Minesweeper:
    """Feed the events to the gesture machine. Time counts from the release that opens a cell.

    A game is `helped` if its board was known, or the program forgave mistakes. With `click_chords`,
    a plain left click on an open cell is a chord.
    """
    check_count(len(events))
    if cell_size < 1:
        raise FormatError("the file is damaged: its cells have no size")
    game = _ImportedGame(Difficulty(layout.grid.rows, layout.grid.cols, layout.mines, no_guess))
    header = {"origin": "imported", "player": player, "program": program, "date": date}
    game.record.header.update({key: value for key, value in header.items() if value})
    if helped:
        add_help(game.record, "loaded")
    game.lay_out(layout)

    def click(cell: Cell, time: int) -> None:
        (game.chord if click_chords and game.tile(cell) < COVERED else game.open)(cell, time)

    controls = Controls(question_marks, chord_click="never", presses_anywhere=True)
    _ReplayGestures(game, controls, click).feed(events, cell_size)
    game.check_time(game.now)
    if len(game.record.moves) > MAX_MOVES:
        raise too_many_moves()
    return game


def opening_index(game: Minesweeper) -> int:
    """Return where the move that started the clock stands in the Record, or else its length."""
    moves = game.record.moves
    return next((index for index in game.changes if moves[index].kind == Kind.OPEN), len(moves))


class _ImportedGame(Minesweeper):
    """Nine moves in ten only move the pointer or hold a button, and change no cell.

    They skip the engine's checks, since a replay gives ints and times in order and nobody listens.
    """

    def act(self, kind: str, time: int | None = None, *args: int) -> None:
        if time is None or kind not in _UNCHECKED or self.state in ENDED:
            super().act(kind, time, *args)
        elif args:
            self.point(args[0], args[1], time)
        else:
            self.press, self.now = kind, time
            self.record.moves.append(_new(Move, (time, kind, (), b"")))

    def point(self, x: int, y: int, time: int) -> None:
        # A file can place the pointer farther off than a Record may.
        place = (x, y) if abs(x) <= FARTHEST and abs(y) <= FARTHEST else (-FARTHEST, -FARTHEST)
        if place != self.pointer:
            self.pointer, self.now = place, time
            self.record.moves.append(_new(Move, (time, _POINT, place, b"")))


class _ReplayGestures(Gestures):
    game: _ImportedGame

    def feed(self, events: Sequence[Event], cell_size: int) -> None:
        """Most events move a pointer with no button held. Those are sampled here, for speed."""
        game, moves = self.game, self.game.record.moves
        # An event makes at most four moves, so a shorter replay cannot reach the limit on its path.
        is_short = 4 * len(events) < MAX_WITH_PATH
        start: int | None = None
        now, is_free = 0, False
        for time, kind, x, y in events:
            if start is not None and time - start > now:
                now = time - start  # A clock that steps back is taken to stand still.
            if cell_size != UNITS:
                x, y = x * UNITS // cell_size, y * UNITS // cell_size
            if kind != "mv":
                self._use_buttons(kind, x, y, now)
                if game.over or len(moves) > MAX_MOVES:
                    break
                if start is None and game.state == State.PLAYING:
                    start = time
                is_free = is_short and start is not None and not self._held
            elif not is_free:
                self.move(x, y, now)
            elif now - self._sampled_at < SAMPLE_MS:
                self._unsampled = (x, y, now)
            elif self._unsampled and now - self._unsampled[2] >= SAMPLE_MS:
                self._point(x, y, now)
            else:
                self._sampled_at, self._unsampled = now, None
                game.point(x, y, now)
        if game.state == State.PLAYING and game.now < now and game.pointer:
            # The path is sampled, but the clock of an unfinished game runs to its very last event.
            self.move(x, y, now)
            if game.now < now:
                game.play(Move(now, Kind.POINT, game.pointer))
        self.cancel(now)

    def _use_buttons(self, kind: str, x: int, y: int, time: int) -> None:
        if kind in _PRESSES:
            self.press(_PRESSES[kind], x, y, time)
        elif kind in _RELEASES:
            self.release(_RELEASES[kind], x, y, time)
        elif kind == "sc":
            self.press("left", x, y, time, "shift")
        elif kind == "cc":
            self.press_both(x, y, time)
        elif kind == "mt":
            self.controls = self.controls._replace(question_marks=not self.controls.question_marks)
        elif kind == "pf" and (cell := cell_at(self.game, x, y)):
            self.mark(cell, time)
