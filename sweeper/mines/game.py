"""This is the observer engine of Minesweeper. Only playing a move changes a game."""

import itertools
from collections.abc import Callable, Collection, Iterable
from random import Random

from sweeper.errors import FormatError, RuleError, excerpt
from sweeper.game import Game, State, Subscribers, Word, header_number
from sweeper.mines import tiles
from sweeper.mines.board import Board, Layout, random_layout
from sweeper.mines.rules import LEVELS, Cell, Difficulty, Rules, check, whole_number
from sweeper.record import Move, Record

UNITS = 16
"""The pointer is placed in sixteenths of a cell, from the board's top left corner."""
FARTHEST = 1 << 20


class Kind(Word):
    LAY = "lay"
    OPEN = "open"
    CHORD = "chord"
    FLAG = "flag"
    QUESTION = "question"
    UNMARK = "unmark"
    WASTE_LEFT = "waste-left"
    WASTE_RIGHT = "waste-right"
    POINT = "point"
    PRESS = "press"
    PRESS_BLOCK = "press-block"
    RELEASE = "release"
    HINT = "hint"
    ODDS = "odds"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"


MARKS: dict[str, int] = {
    Kind.FLAG: tiles.FLAG,
    Kind.QUESTION: tiles.QUESTION,
    Kind.UNMARK: tiles.COVERED,
}
"""Each kind of mark leaves this tile on its cell."""
SWEEPS = frozenset({Kind.OPEN, Kind.CHORD})
PRESSES = frozenset({Kind.PRESS, Kind.PRESS_BLOCK, Kind.RELEASE})
AIDS = frozenset({Kind.HINT, Kind.ODDS})

_ARGUMENT_COUNTS: dict[str, int] = {
    kind: 2 if kind in (Kind.POINT, *SWEEPS, *MARKS) else 0 for kind in Kind
}
# The engine has no clock, so a search without `keep_going` ends after this many checks.
_MAX_CHECKS = 5000


def cell_of(move: Move) -> Cell:
    """Return the cell that an open, a chord or a mark was made on."""
    row, col = move.args
    return row, col


def _well_formed(move: Move) -> Move:
    """Return the move as its text would read back, with ints and bytes, or raise RuleError."""
    time, kind, args, data = move
    if _ARGUMENT_COUNTS.get(kind) != len(args):
        words = " ".join(map(str, (kind, *args)))
        raise RuleError("'{move}' is no move of Minesweeper", move=excerpt(words))
    whole = not args or type(args[0]) is type(args[1]) is int
    if whole and type(args) is tuple and type(data) is bytes:
        return move
    # The pointer may lie between two sixteenths, but a cell has a whole row and column.
    args = tuple(whole_number(n // 1 if kind == Kind.POINT else n) for n in args)
    return Move(time, kind, args, bytes(data or b""))


def make_layout(
    rules: Rules, start: Cell, seed: int, keep_going: Callable[[], bool] | None = None
) -> Layout:
    """Lay the mines for a first click. A no-guess search ends when `keep_going` says no."""
    if not rules.difficulty.no_guess:
        return random_layout(rules.difficulty, start, Random(seed), opening=rules.opening)
    # The search loads part of the solver, which an ordinary game should not wait for.
    from sweeper.mines.generator.no_guess import no_guess_layout

    asked = itertools.count()
    keep_going = keep_going or (lambda: next(asked) < _MAX_CHECKS)
    return no_guess_layout(rules.difficulty, start, seed, keep_going, hard=rules.hard)


class SweepListener:
    """Override the calls you want. All but `sweeping` come after the move is fully applied."""

    def sweeping(self, cell: Cell) -> None:
        """An open or a chord on this cell is about to change the board."""

    def swept(self, cells: Collection[Cell]) -> None:
        """The move opened these safe cells. There are none if it hit nothing but mines."""

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        """A mark changed. The states are `covered`, `flag` and `question`."""

    def failed(self, exploded: Collection[Cell]) -> None:
        """The game is lost."""

    def finished(self) -> None:
        """The game is won."""

    def played(self, move: Move) -> None:
        """A move was recorded. This comes last, and for every move, even a pause."""


Call = Callable[[SweepListener], None]


class Minesweeper(Game):
    """docs/api.md names the part of this class that other programs may rely on."""

    def __init__(self, difficulty: Rules | Difficulty | str, *, seed: int = 0) -> None:
        if isinstance(difficulty, str):
            if difficulty not in LEVELS:
                raise RuleError("there is no level '{name}'", name=excerpt(difficulty))
            difficulty = LEVELS[difficulty]
        rules = difficulty if isinstance(difficulty, Rules) else Rules(difficulty)
        self.difficulty = check(rules.difficulty)
        self.rules = rules.with_difficulty(self.difficulty)
        self.record = Record("mines", self.rules.header())
        self._set_seed(seed)
        if self.seed:
            self.record.header["seed"] = str(self.seed)
        self.board = Board(*self.difficulty.size)
        self.state = State.READY
        self.pointer: tuple[int, int] | None = None
        self.press: str = Kind.RELEASE
        """This is one of PRESSES, and says what the buttons hold down under the pointer."""
        self.changes: list[int] = []
        """These are the indexes in the Record of the moves that changed the board."""
        self.useful_sweeps = 0
        """This counts the opens and chords that opened a safe cell."""
        self._started_at: int | None = None
        self._aids: dict[str, None] = {}
        self._subscribers: Subscribers[SweepListener] = Subscribers()

    @classmethod
    def from_record(cls, record: Record, count: int | None = None) -> "Minesweeper":
        """Return the game after a Record's moves, or after the first `count` of them."""
        if record.game != "mines":
            raise FormatError("this is not a game of Minesweeper")
        game = cls(Rules.from_record(record), seed=header_number(record, "seed", 0))
        return game._replay(record, count)

    def subscribe(self, listener: SweepListener) -> Callable[[], None]:
        return self._subscribers.add(listener)

    # What the player can see

    @property
    def category(self) -> Rules:
        return self.rules.category

    @property
    def time_ms(self) -> int:
        return 0 if self._started_at is None else self.now - self._started_at

    @property
    def mines_left(self) -> int:
        return 0 if self.state == State.WON else self.difficulty.mines - self.board.flags

    @property
    def exploded(self) -> list[Cell]:
        return [self.board.grid.cell(index) for index in self.board.exploded]

    @property
    def help(self) -> list[str]:
        return list(dict.fromkeys([*super().help, *self._aids]))

    def tile(self, cell: Cell) -> int:
        return self.board.tiles[self._index(cell)]

    def picture(self, cell: Cell) -> str:
        """Return the name of what a cell shows, including what the end of the game reveals."""
        index = self._index(cell)
        return tiles.NAMES[self.board.picture(index, index + 1, self.state)[0]]

    def visible(self) -> bytes:
        """Return a tile per cell, row after row, without the mines that the end of a game shows."""
        return self.board.visible()

    def picture_row(self, row: int, start: int, stop: int) -> bytes:
        """Return the tiles that a view shows in a row, from column `start` up to `stop`."""
        first = self.board.grid.index((row, 0))
        return self.board.picture(first + start, first + stop, self.state)

    def dump(self) -> str:
        """Return the board as the player sees it, a letter per cell."""
        rows, cols = self.difficulty.size
        letters = tiles.LETTERS.encode().ljust(256)
        lines = (self.picture_row(row, 0, cols).translate(letters) for row in range(rows))
        return b"\n".join(lines).decode()

    # What a player can do. A move without a time is made at the time of the last move.

    def lay(self, mine_cells: Iterable[Cell]) -> None:
        """Choose the mines, in place of the seed."""
        cells = ((whole_number(row), whole_number(col)) for row, col in mine_cells)
        self.lay_out(Layout.of_cells(*self.difficulty.size, cells))

    def lay_out(self, layout: Layout) -> None:
        self.play(Move(self.now, Kind.LAY, data=layout.pack()))

    def needs_layout(self, cell: Cell) -> bool:
        """Return whether opening this cell would lay the mines."""
        return self.board.layout is None and self.tile(cell) != tiles.FLAG

    def find_layout(
        self, cell: Cell, keep_going: Callable[[], bool] | None = None, seed: int | None = None
    ) -> Layout:
        """Return the mines for a first click. This changes nothing, so any thread may ask."""
        return make_layout(self.rules, cell, self.seed if seed is None else seed, keep_going)

    def open(self, cell: Cell, time: int | None = None) -> None:
        if not (self.board.layout or self.over or self.paused) and self.needs_layout(cell):
            # A click that is refused must not leave its mines behind.
            move = _well_formed(Move(self.now if time is None else time, Kind.OPEN, cell))
            self._check_order(move)
            self.lay_out(self.find_layout(cell_of(move)))
        self.act(Kind.OPEN, time, *cell)

    def chord(self, cell: Cell, time: int | None = None) -> None:
        self.act(Kind.CHORD, time, *cell)

    def mark(self, cell: Cell, time: int | None = None, *, question_marks: bool = True) -> None:
        """Make a right click, which sets a flag, a question mark and no mark in turn."""
        tile = self.tile(cell)
        if tile < tiles.COVERED:
            self.act(Kind.WASTE_RIGHT, time)
        elif tile == tiles.COVERED:
            self.act(Kind.FLAG, time, *cell)
        elif tile == tiles.FLAG and question_marks:
            self.act(Kind.QUESTION, time, *cell)
        else:
            self.act(Kind.UNMARK, time, *cell)

    def act(self, kind: str, time: int | None = None, *args: int) -> None:
        """Play a move of the player's. It is ignored while the game is paused or over."""
        if not (self.over or self.paused):
            self.play(Move(self.now if time is None else time, kind, args))

    # What each move does

    def play(self, move: Move) -> None:
        """Apply a move, record it and tell the listeners. RuleError leaves the game as it was."""
        move = _well_formed(move)
        self._check_order(move)
        calls = self._apply(move)
        self.now = move.time
        self.record.moves.append(move)
        if self._subscribers.listeners:
            self._subscribers.tell(*calls, lambda listener: listener.played(move))

    def _index(self, cell: Cell) -> int:
        row, col, grid = cell[0], cell[1], self.board.grid
        if not type(row) is type(col) is int:
            row, col = whole_number(row), whole_number(col)
        if not (0 <= row < grid.rows and 0 <= col < grid.cols):
            raise RuleError("the cell {cell} is off the board", cell=excerpt(str([row, col])))
        return grid.index((row, col))

    def _apply(self, move: Move) -> list[Call]:
        """Return the calls that tell the listeners of the move."""
        kind = move.kind
        if kind == Kind.POINT:
            x, y = move.args
            if abs(x) > FARTHEST or abs(y) > FARTHEST:
                raise RuleError("the pointer is impossibly far from the board")
            self.pointer = (x, y)
        elif kind in PRESSES:
            self.press = kind
        elif kind in SWEEPS:
            return self._sweep(move)
        elif kind in MARKS:
            return self._mark(move)
        elif kind in AIDS:
            self._aids[kind] = None
        elif kind == Kind.LAY:
            self._lay(move)
        else:
            self.press = Kind.RELEASE
            self.paused = kind == Kind.PAUSE
            if kind == Kind.ABANDON:
                self.state = State.ABANDONED
        return []

    def _lay(self, move: Move) -> None:
        mines = self.difficulty.mines
        if self.board.layout:
            raise RuleError("the mines are laid already")
        layout = Layout.unpack(*self.difficulty.size, move.data)
        if layout.mines != mines:
            raise RuleError("the layout has {n} mines, not {mines}", n=layout.mines, mines=mines)
        self.board.lay(layout)

    def _mark(self, move: Move) -> list[Call]:
        cell = cell_of(move)
        old, new = self.tile(cell), MARKS[move.kind]
        if old < tiles.COVERED or old == new:
            raise RuleError("the cell {cell} cannot take this mark", cell=list(cell))
        self.board.mark(self._index(cell), new)
        self.changes.append(len(self.record.moves))
        return [lambda listener: listener.state_changed(cell, tiles.NAMES[old], tiles.NAMES[new])]

    def _sweep(self, move: Move) -> list[Call]:
        board = self.board
        cell = cell_of(move)
        index = self._index(cell)
        find_targets = board.click_targets if move.kind == Kind.OPEN else board.chord_targets
        if not (targets := find_targets(index)):
            self.press = Kind.RELEASE
            return []
        if board.layout is None:
            raise RuleError("a cell is opened before the mines are laid")
        self._subscribers.tell(lambda listener: listener.sweeping(cell))
        self.press = Kind.RELEASE
        if self._started_at is None:
            self._started_at = move.time
        cells = board.open(targets)
        self.useful_sweeps += bool(cells)
        self.changes.append(len(self.record.moves))
        calls: list[Call] = [lambda listener: listener.swept(cells)]
        if board.exploded:
            self.state = State.LOST
            calls.append(lambda listener: listener.failed(self.exploded))
        elif board.opened == self.difficulty.safe_cells:
            self.state = State.WON
            calls.append(lambda listener: listener.finished())
        else:
            self.state = State.PLAYING
        return calls
