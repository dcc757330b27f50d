"""This is the observer engine of Blocks. Only a move or the passing of time changes a game."""

from collections.abc import Callable
from functools import partialmethod
from itertools import islice

from sweeper.blocks import pieces
from sweeper.blocks.ground import Clear, Falling, Ground, Streaks, spin_of
from sweeper.blocks.modes import MODES, ROWS_A_LEVEL, Mode, row_time
from sweeper.blocks.pieces import Piece
from sweeper.errors import FormatError, RuleError, excerpt
from sweeper.game import Game, State, Subscribers, Word, header_number, header_word
from sweeper.record import Move, Record


class Kind(Word):
    LEFT = "left"
    RIGHT = "right"
    DOWN = "down"
    TURN_RIGHT = "turn-right"
    TURN_LEFT = "turn-left"
    DROP = "drop"
    HOLD = "hold"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    OVER = "over"
    """Falls and locks follow from the times of the moves, and are not recorded. When one of them
    ends the game, there is no later move to give its time, so the engine adds this one."""


_CLASSIC_ACTIONS = (Kind.LEFT, Kind.RIGHT, Kind.DOWN, Kind.TURN_RIGHT)
ACTIONS = (*_CLASSIC_ACTIONS, Kind.TURN_LEFT, Kind.DROP, Kind.HOLD)
"""A player can do these to the falling piece."""

_SHIFTS: dict[str, int] = {Kind.LEFT: -1, Kind.RIGHT: 1}
_TURNS: dict[str, int] = {Kind.TURN_RIGHT: 1, Kind.TURN_LEFT: -1}
_KINDS = frozenset(Kind)
_SOFT_DROP_POINTS, _HARD_DROP_POINTS = 1, 2


class ShapeListener:
    """Override the calls you want. All come after the move, or the fall, is fully applied."""

    def shape_moved(self, shape: Piece) -> None:
        """A piece spawned, fell, shifted, turned or came out of hold."""

    def shape_locked(self, shape: Piece, clear: Clear) -> None:
        """A piece joined the ground. `clear` has the rows, the spin and the points."""

    def failed(self) -> None:
        """The pile reached the top."""

    def finished(self) -> None:
        """The mode's goal is reached."""

    def played(self, move: Move) -> None:
        """A move was recorded. This comes last, and for every move, even a pause."""


class Blocks(Game):
    """docs/api.md names the part of this class that other programs may rely on."""

    def __init__(self, mode: str = "marathon", *, seed: int = 0) -> None:
        if mode not in MODES:
            raise RuleError("there is no mode '{name}'", name=excerpt(mode))
        self.rules = rules = MODES[mode]
        self.mode = rules.name
        self._set_seed(seed)
        self.record = Record("blocks", {"mode": self.mode, "seed": str(self.seed)})
        self.state = State.PLAYING
        self.score = 0
        self.rows = 0
        self.pieces = 0
        self.ground = Ground(rules.cols, rules.shown + rules.hidden)
        self.held: str | None = None
        self.can_hold = rules.modern
        self.actions = ACTIONS if rules.modern else _CLASSIC_ACTIONS
        self._deal = pieces.bags(self.seed) if rules.modern else pieces.draws(self.seed)
        self.previews = list(islice(self._deal, rules.previews))
        self._streaks = Streaks()
        self._subscribers: Subscribers[ShapeListener] = Subscribers()
        self._calls: list[Callable[[ShapeListener], None]] = []
        self._falling: Falling
        self._spawn(self._next())
        self._calls.clear()

    @classmethod
    def from_record(cls, record: Record, count: int | None = None) -> "Blocks":
        """Return the game after a Record's moves, or after the first `count` of them."""
        if record.game != "blocks":
            raise FormatError("this is not a game of Blocks")
        if "mode" not in record.header:
            raise FormatError("the header has no '{key}'", key="mode")
        game = cls(header_word(record, "mode", list(MODES)), seed=header_number(record, "seed"))
        return game._replay(record, count)

    def subscribe(self, listener: ShapeListener) -> Callable[[], None]:
        return self._subscribers.add(listener)

    # What the player can see

    @property
    def category(self) -> Mode:
        return self.rules

    @property
    def level(self) -> int:
        return min(1 + self.rows // ROWS_A_LEVEL, self.rules.last_level)

    @property
    def shape(self) -> Piece | None:
        """There is no falling piece after a win or a loss."""
        return None if self.state in (State.WON, State.LOST) else self._falling.shape

    @property
    def ghost(self) -> Piece | None:
        """A hard drop would land here."""
        shape = self.shape
        return self.ground.landing(shape) if shape and self.rules.modern else None

    @property
    def due(self) -> int:
        """The piece falls or locks by itself in this many milliseconds."""
        return self._falling.due

    def dump(self) -> str:
        """Write the shown rows, top first: the ground in capitals, the piece in lower case."""
        lines = [list(line) for line in self.ground.lines]
        if shape := self.shape:
            for x, y in shape.cells:
                lines[y][x] = shape.kind.lower()
        return "\n".join("".join(line) for line in reversed(lines[: self.rules.shown]))

    # What a player can do. A move without a time is made at the time that the game has reached.

    def act(self, kind: str, time: int | None = None) -> bool:
        """Return whether the move did anything. One that is blocked is not recorded."""
        if time is not None:
            self.advance(time - self.now)
        return self.running and self._try(Move(self.now, kind))

    left = partialmethod(act, Kind.LEFT)
    right = partialmethod(act, Kind.RIGHT)
    down = partialmethod(act, Kind.DOWN)
    turn_right = partialmethod(act, Kind.TURN_RIGHT)
    turn_left = partialmethod(act, Kind.TURN_LEFT)
    drop = partialmethod(act, Kind.DROP)
    hold = partialmethod(act, Kind.HOLD)

    def advance(self, ms: int) -> None:
        """Let time pass. Any steps that add up to the same time give the same game."""
        self.check_time(self.now + ms)
        if self.paused:
            return
        # The loop is short even for a long step, because unsteered pieces soon reach the top.
        until = self.now + ms
        while not self.over:
            falling = self._falling
            due = falling.due
            step = min(due, until - self.now)
            falling.wait(step)
            self.now += step
            if step < due:
                return
            if falling.resting:
                self._lock()
            else:
                falling.fall()
                self._moved()
            self._tell(Move(self.now, Kind.OVER) if self.over else None)

    def play(self, move: Move) -> None:
        """Advance to the move's time, apply it, record it and tell the listeners.

        After a RuleError the move is not made, though its time may have come.
        """
        if not self._try(move):
            raise RuleError("'{move}' is not possible at {time} ms", move=move.kind, time=move.time)

    def _try(self, move: Move) -> bool:
        time, kind, args, data = move
        if kind not in _KINDS or args or data:
            words = " ".join(map(str, (kind, *args)))
            raise RuleError("'{move}' is no move of Blocks", move=excerpt(words))
        self._check_order(move)
        if time > self.now:
            self.advance(time - self.now)
        if self.state != State.PLAYING:
            if Move(time, kind) == self.record.moves[-1]:
                return True
            raise RuleError("there is a move after the end of the game")
        if made := self._apply(kind):
            self._tell(Move(time, kind))
        return made

    def _apply(self, kind: str) -> bool:
        """Return False, with nothing changed, if the move is not possible."""
        falling, modern = self._falling, self.rules.modern
        if kind in ACTIONS and kind not in self.actions:
            return False
        if kind in _SHIFTS:
            return self._steer(falling.shape.moved(_SHIFTS[kind], 0))
        if kind in _TURNS:
            places = pieces.kicks(falling.shape, _TURNS[kind])[: None if modern else 1]
            return any(self._steer(place, kick) for kick, place in enumerate(places))
        if kind == Kind.DOWN and not falling.resting:
            falling.push(falling.shape.moved(0, -1))
            self.score += _SOFT_DROP_POINTS if modern else 0
            self._moved()
        elif kind == (Kind.DROP if modern else Kind.DOWN):
            landing = self.ground.landing(falling.shape)
            if landing != falling.shape:
                self.score += _HARD_DROP_POINTS * (falling.shape.y - landing.y)
                falling.push(landing)
                self._calls.append(lambda listener: listener.shape_moved(landing))
            self._lock()
        elif kind == Kind.HOLD and self.can_hold:
            incoming, self.held = self.held or self._next(), falling.shape.kind
            self.can_hold = False
            self._spawn(incoming)
        elif kind == Kind.ABANDON:
            self.state = State.ABANDONED
        elif kind in (Kind.PAUSE, Kind.RESUME):
            self.paused = kind == Kind.PAUSE
        else:
            return False
        return True

    def _steer(self, place: Piece, kick: int | None = None) -> bool:
        if fits := self.ground.fits(place):
            self._falling.steer(place, kick)
            self._moved()
        return fits

    def _moved(self) -> None:
        shape = self._falling.shape
        self._calls.append(lambda listener: listener.shape_moved(shape))
        if self._falling.out_of_moves:
            self._lock()

    def _next(self) -> str:
        self.previews.append(next(self._deal))
        return self.previews.pop(0)

    def _spawn(self, kind: str) -> None:
        rules = self.rules
        shape = pieces.centred(kind, rules.cols)
        if rules.modern:
            shape = shape.moved(0, rules.shown - shape.bottom)
        else:
            shape = shape.moved(0, rules.shown - 1 - max(y for _x, y in shape.cells))
        if not self.ground.fits(shape):
            self._end(State.LOST)
            return
        if rules.modern and self.ground.fits(shape.moved(0, -1)):
            shape = shape.moved(0, -1)
        self._falling = Falling(self.ground, shape, row_time(self.level), rules.modern)
        self._moved()

    def _lock(self) -> None:
        rules, ground, shape = self.rules, self.ground, self._falling.shape
        spin = spin_of(ground, shape, self._falling.kick)
        rows = ground.take(shape)
        if rules.modern:
            clear = self._streaks.score(rows, spin, not ground.top, self.level)
            topped_out = shape.bottom >= rules.shown
        else:
            clear = Clear(rows, points=len(rows))
            topped_out = ground.top == rules.shown
        self.score += clear.points
        self.rows += len(rows)
        self.pieces += 1
        self.can_hold = rules.modern
        self._calls.append(lambda listener: listener.shape_locked(shape, clear))
        if topped_out:
            self._end(State.LOST)
        elif rules.goal and self.rows >= rules.goal:
            self._end(State.WON)
        else:
            self._spawn(self._next())

    def _end(self, state: State) -> None:
        self.state = state
        self._calls.append(lambda each: each.finished() if state == State.WON else each.failed())

    def _tell(self, move: Move | None) -> None:
        calls, self._calls = self._calls, []
        if move:
            self.record.moves.append(move)
            calls.append(lambda listener: listener.played(move))
        self._subscribers.tell(*calls)
