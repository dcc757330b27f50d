"""Other programs' replays are read into a common form, whose mouse events then become a game."""

from collections.abc import Sequence
from typing import NamedTuple

from sweeper.errors import FormatError
from sweeper.game import State
from sweeper.mines import UNITS, Cell, Difficulty, Kind, Layout, Minesweeper
from sweeper.mines.game import FARTHEST
from sweeper.mines.gestures import Button, Controls, Gestures, cell_at
from sweeper.mines.tiles import COVERED
from sweeper.record import MAX_MOVES, too_many_moves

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
    gestures = Gestures(game, controls, click)
    start: int | None = None
    now = 0
    for time, kind, x, y in recording.events:
        if start is not None and time - start > now:
            now = time - start  # A clock that steps back is taken to stand still.
        x, y = x * UNITS // size, y * UNITS // size
        if abs(x) > FARTHEST or abs(y) > FARTHEST:
            # A file can place the pointer farther off than a Record may.
            x = y = -FARTHEST
        if kind == "mv":
            gestures.move(x, y, now)
            continue
        _use_buttons(gestures, kind, x, y, now)
        if game.over or len(game.record.moves) > MAX_MOVES:
            break
        if start is None and game.state == State.PLAYING:
            start = time
    if game.state == State.PLAYING and game.now < now and game.pointer:
        # The path is sampled, but the clock of an unfinished game runs to its very last event.
        gestures.move(x, y, now)
        if game.now < now:
            game.act(Kind.POINT, now, *game.pointer)
    gestures.cancel(now)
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
