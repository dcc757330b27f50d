"""Other programs' replays are read into a common form, whose mouse events then become a game."""

from collections.abc import Sequence
from typing import NamedTuple

from sweeper.errors import FormatError
from sweeper.game import ENDED, Game, State, add_help
from sweeper.mines import UNITS, Cell, Difficulty, Kind, Layout, Minesweeper, cell_at, cell_of
from sweeper.mines.game import FARTHEST
from sweeper.mines.gestures import MAX_WITH_PATH, SAMPLE_MS, Button, Controls, Gestures
from sweeper.mines.tiles import COVERED
from sweeper.record import MAX_MOVES, Move, Record, too_many_moves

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
# Looking a member up on its enum is slow in Python 3.11.
_POINT = Kind.POINT
# This makes a Move in a third of the time that calling its class takes.
_new = tuple.__new__


class Conditions(NamedTuple):
    """Another program's mode of play means this in Sweeper."""

    helped: bool = False
    """The board was known, or the program forgave mistakes."""
    no_guess: bool = False


class Recording(NamedTuple):
    layout: Layout
    events: Sequence[Event]
    program: str = ""
    player: str = ""
    date: str = ""
    conditions: Conditions = Conditions()
    cell_size: int = UNITS
    question_marks: bool = False
    click_chords: bool = False
    """A plain left click on an open cell is a chord."""


def conditions_of_mode(number: int) -> Conditions:
    """Viennasweeper and Metasweeper number their modes alike."""
    if 11 <= number <= 16:
        raise FormatError(
            "mode {number}, in which chords or flags cascade, has rules that Sweeper does not play",
            number=number,
        )
    if 16 < number < 0xFFFF:
        raise FormatError("mode {number} has rules that Sweeper does not know", number=number)
    return Conditions(helped=number in _HELPED_MODES, no_guess=number in _NO_GUESS_MODES)


def correct_forgiving_mode(game: Game) -> Game:
    """Return the same game, as practice if an earlier Sweeper imported it from mode 7 or 8.

    Those modes were stored as no-guess games, and a Record does not name its mode. But a no-guess
    board that logic cannot clear was never one, and only there can a guess have been forgiven.
    """
    header = game.record.header
    claims_no_guess = header.get("origin") == "imported" and header.get("no-guess") == "yes"
    if not (claims_no_guess and isinstance(game, Minesweeper)):
        return game
    # An import of new files should not wait for the solver to load.
    from sweeper.mines.generator import needs_guess

    layout, opened = game.board.layout, game.record.moves[opening_index(game) :]
    if not (layout and opened and needs_guess(layout, cell_of(opened[0]))):
        return game
    record = Record("mines", header, game.record.moves)
    del record.header["no-guess"]
    add_help(record, "loaded")
    return Minesweeper.from_record(record)


def check_count(events: int) -> None:
    if events > MAX_EVENTS:
        raise FormatError("the replay has more than the limit of {most:,} events", most=MAX_EVENTS)


def too_long(extension: str) -> FormatError:
    return FormatError("the game is too long for {extension}", extension=extension)


def play(recording: Recording) -> Minesweeper:
    """Feed the events to the gesture machine. Time counts from the release that opens a cell."""
    check_count(len(recording.events))
    size = recording.cell_size
    if size < 1:
        raise FormatError("the file is damaged: its cells have no size")
    game = _new_game(recording)

    def click(cell: Cell, time: int) -> None:
        chords = recording.click_chords and game.tile(cell) < COVERED
        (game.chord if chords else game.open)(cell, time)

    controls = Controls(recording.question_marks, chord_click="never", presses_anywhere=True)
    gestures = FastGestures(game, controls, click)
    start: int | None = None
    now = 0
    moves, scaled = game.record.moves, size != UNITS
    path: list[tuple[int, int, int]] = []
    for time, kind, x, y in recording.events:
        if start is not None and time - start > now:
            now = time - start  # A clock that steps back is taken to stand still.
        if scaled:
            x, y = x * UNITS // size, y * UNITS // size
        if kind == "mv":
            path.append((x, y, now))
            continue
        if path:
            gestures.move_along(path)
            path = []
        _use_buttons(gestures, kind, x, y, now)
        if game.over or len(moves) > MAX_MOVES:
            break
        if start is None and game.state == State.PLAYING:
            start = time
    gestures.move_along(path)
    if game.state == State.PLAYING and game.now < now and game.pointer:
        # The path is sampled, but the clock of an unfinished game runs to its very last event.
        gestures.move(x, y, now)
        if game.now < now:
            game.act(Kind.POINT, now, *game.pointer)
    gestures.cancel(now)
    game.check_time(game.now)
    if len(game.record.moves) > MAX_MOVES:
        raise too_many_moves()
    return game


def opening_index(game: Minesweeper) -> int:
    """Return where the move that started the clock stands in the Record, or else its length."""
    moves = game.record.moves
    return next((index for index in game.changes if moves[index].kind == Kind.OPEN), len(moves))


def _new_game(recording: Recording) -> Minesweeper:
    layout, conditions = recording.layout, recording.conditions
    game = Minesweeper(
        Difficulty(layout.grid.rows, layout.grid.cols, layout.mines, conditions.no_guess)
    )
    header = {
        "origin": "imported",
        "player": recording.player,
        "program": recording.program,
        "date": recording.date,
        "help": "loaded" if conditions.helped else "",
    }
    game.record.header.update({key: value for key, value in header.items() if value})
    game.lay_out(layout)
    return game


def _use_buttons(gestures: Gestures, kind: str, x: int, y: int, time: int) -> None:
    if kind in _PRESSES:
        gestures.press(_PRESSES[kind], x, y, time)
    elif kind in _RELEASES:
        gestures.release(_RELEASES[kind], x, y, time)
    elif kind == "sc":
        gestures.press("left", x, y, time, "shift")
    elif kind == "cc":
        gestures.press_both(x, y, time)
    elif kind == "mt":
        controls = gestures.controls
        gestures.controls = controls._replace(question_marks=not controls.question_marks)
    elif kind == "pf" and (cell := cell_at(gestures.game, x, y)):
        gestures.mark(cell, time)


class FastGestures(Gestures):
    """Gives the same Record as `Gestures` sooner, for a game with no listener and no pause.

    Nine moves in ten only move the pointer or hold a button, and change no cell. They go straight
    into the Record without the engine's checks, so the caller must give ints and times in order.
    """

    def move_along(self, path: list[tuple[int, int, int]]) -> None:
        """Do what `move` would do for each x, y and time."""
        game, held = self.game, bool(self._held)
        crowded = len(game.record.moves) + 3 * len(path) >= MAX_WITH_PATH
        if crowded or not game.running or not game.pointer:
            for place in path:
                self.move(*place)
            return
        sampled_at, rested = self._sampled_at, self._unsampled
        col, row = game.pointer[0] // UNITS, game.pointer[1] // UNITS
        for place in path:
            x, y, time = place
            if held and (x // UNITS != col or y // UNITS != row):
                self._sampled_at, self._unsampled = sampled_at, rested
                self.move(x, y, time)
                sampled_at, rested = self._sampled_at, self._unsampled
                col, row = x // UNITS, y // UNITS
            elif time - sampled_at < SAMPLE_MS:
                rested = place
            else:
                if rested and time - rested[2] >= SAMPLE_MS:
                    self._record_point(rested[0], rested[1], max(rested[2], game.now))
                self._record_point(x, y, time)
                sampled_at, rested = time, None
        self._sampled_at, self._unsampled = sampled_at, rested

    def _record_point(self, x: int, y: int, time: int) -> None:
        game = self.game
        # A file can place the pointer farther off than a Record may.
        near = -FARTHEST <= x <= FARTHEST and -FARTHEST <= y <= FARTHEST
        place = (x, y) if near else (-FARTHEST, -FARTHEST)
        if place != game.pointer and game.state not in ENDED:
            game.pointer, game.now = place, time
            game.record.moves.append(_new(Move, (time, _POINT, place, b"")))

    def _record_press(self, press: Kind, time: int) -> None:
        game = self.game
        if game.state not in ENDED:
            game.press, game.now = press, time
            game.record.moves.append(_new(Move, (time, press, (), b"")))
