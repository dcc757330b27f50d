"""Review a whole game: judge its moves, find its wasted clicks, and share out its time."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from math import dist, prod
from statistics import median
from typing import NamedTuple

from sweeper.game import State
from sweeper.mines import Cell
from sweeper.mines.coach.reasons import next_move
from sweeper.mines.coach.verdict import Cause, Finding, Judge, Verdict, pointer_before
from sweeper.mines.game import MARKS, SWEEPS, UNITS, Kind, Minesweeper, SweepListener, cell_of
from sweeper.mines.gestures import cell_at
from sweeper.mines.grid import ones, where
from sweeper.mines.metrics import click_counts, lone_numbers, zini
from sweeper.mines.solver.weighing import uncertain
from sweeper.mines.tiles import FLAG
from sweeper.record import Move, Record

_CLICKS = frozenset({*SWEEPS, *MARKS, Kind.WASTE_LEFT, Kind.WASTE_RIGHT})
# A pointer that nears its goal by less than two cells a second is only drifting.
_SLOWEST_MS_PER_UNIT = 1000 / (2 * UNITS)
# A moving pointer is recorded more often than this, so a longer gap began with a rest.
_LONGEST_STEP_MS = 100
# Whoever holds a button for longer than this is still making up their mind.
_LONGEST_PRESS_MS = 200

_HESITATIONS = 3
_TIMES_THE_USUAL_WAIT = 3
# Nobody reacts faster than this, so a shorter wait stands out only in a program's game.
_REACTION_MS = 250


class Activity(StrEnum):
    """Each member is equal to its key under `time_spent` in `review --json`."""

    MOVING = "moving"
    CLICKING = "clicking"
    LOOKING = "looking"
    WASTED = "wasted"
    GUESSING = "guessing"


class WastedClick(NamedTuple):
    """A click is wasted if it had no effect, or went on a mark that served no chord."""

    move: Move
    cell: Cell | None
    """This is None if the click was off the board, or the Record does not say where it was."""


def wasted_clicks(game: Minesweeper) -> dict[int, WastedClick]:
    """The keys are indexes in the Record."""
    changes = set(game.changes)
    wasted: dict[int, WastedClick] = {}
    flagged_at: dict[Cell, int] = {}
    pointer: Move | None = None
    for place, move in enumerate(game.record.moves):
        kind = move.kind
        if kind == Kind.POINT:
            pointer = move
        elif kind in (Kind.WASTE_LEFT, Kind.WASTE_RIGHT):
            wasted[place] = WastedClick(move, cell_at(game, *pointer.args) if pointer else None)
        elif kind in SWEEPS and place not in changes:
            wasted[place] = WastedClick(move, cell_of(move))
        elif kind in MARKS:
            # A flag counts as wasted until a chord uses it.
            wasted[place] = WastedClick(move, cell_of(move))
            flagged_at.pop(cell_of(move), None)
            if kind == Kind.FLAG:
                flagged_at[cell_of(move)] = place
        elif kind == Kind.CHORD:
            for near in flagged_at.keys() & game.difficulty.block(cell_of(move)):
                del wasted[flagged_at.pop(near)]
    return wasted


def click_moves(game: Minesweeper) -> list[int]:
    """Return the indexes in the Record of all the clicks, wasted ones included."""
    return [place for place, move in enumerate(game.record.moves) if move.kind in _CLICKS]


def split_time(
    game: Minesweeper, wasted: Collection[int], guesses: Collection[int]
) -> dict[Activity, int]:
    """Share out the wait before each click. The clicks are given by their indexes in the Record."""
    moves, spent = game.record.moves, dict.fromkeys(Activity, 0)
    opens = (place for place in game.changes if moves[place].kind == Kind.OPEN)
    first, changes = next(opens, len(moves)), set(game.changes)
    clicks = [place for place in click_moves(game) if place >= first]
    waits = [moves[place].time - moves[before].time for before, place in pairwise(clicks)]
    usual = round(median(waits or [0]))
    pointer, looking = pointer_before(moves, first), 0
    for (before, place), wait in zip(pairwise(clicks), waits, strict=True):
        stretch = moves[before : place + 1]
        path = [move for move in stretch if move.kind == Kind.POINT]
        if pointer:
            path.insert(0, pointer._replace(time=moves[before].time))
        pointer = path[-1] if path else None
        # A wasted click costs at most the usual wait. The rest of a longer one went on looking.
        parts = {Activity.WASTED: min(wait, usual)} if place in wasted else _handwork(stretch, path)
        for activity, ms in parts.items():
            spent[activity] += ms
        looking += wait - sum(parts.values())
        # All the looking since the board last changed went into the move that changes it next.
        if place in changes:
            spent[Activity.GUESSING] += looking * (place in guesses)
            looking = 0
    spent[Activity.LOOKING] = game.time_ms - sum(spent.values())
    return spent


def _handwork(stretch: Sequence[Move], path: Sequence[Move]) -> dict[Activity, int]:
    """Measure the moving and the clicking in the moves that lead from one click to the next."""
    end = stretch[-1].time
    pressed = next((m.time for m in stretch if m.kind in (Kind.PRESS, Kind.PRESS_BLOCK)), end)
    pressed = max(pressed, end - _LONGEST_PRESS_MS)
    moving = 0.0
    for a, b in pairwise(path):
        nearer = dist(a.args, path[-1].args) - dist(b.args, path[-1].args)
        ms = min(min(b.time, pressed) - a.time, nearer * _SLOWEST_MS_PER_UNIT, _LONGEST_STEP_MS)
        moving += max(ms, 0)
    return {Activity.MOVING: round(moving), Activity.CLICKING: end - pressed}


def solving_moves(game: Minesweeper) -> list[int]:
    """List, for each unit of 3BV that a game solved, the index of the move that solved it."""
    layout = game.board.layout
    if layout is None:
        return []
    replayed, grid = _restarted(game), layout.grid
    never = len(game.record.moves)
    opened_by = [never] * len(layout.numbers)

    class Recorder(SweepListener):
        def swept(self, cells: Collection[Cell]) -> None:
            for cell in cells:
                opened_by[grid.index(cell)] = place

    replayed.subscribe(Recorder())
    for place in game.changes:
        replayed.play(game.record.moves[place])
    solved_by = [opened_by[index] for index in ones(lone_numbers(grid, layout.numbers))]
    # An opening is solved with its last blank cell, which a flag may have kept covered.
    blanks = bytearray(where(layout.numbers, 0))
    for start in ones(blanks):
        solved_by.append(max(max(opened_by[a:b]) for a, b in grid.take_region(blanks, start)))
    return sorted(index for index in solved_by if index != never)


class Review(NamedTuple):
    verdict: Verdict
    findings: Sequence[Finding]
    clicks: int
    zini: int | None
    wasted: Sequence[WastedClick]
    time_spent: dict[Activity, int]
    """The parts are in milliseconds, and add up to the time of the game."""

    @property
    def guesses(self) -> list[Finding]:
        """A guess is a move that might have ended the game and might not, even if it did."""
        return [finding for finding in self.findings if 0 < finding.risk < 1]

    @property
    def survival(self) -> float:
        guesses = self.guesses
        return uncertain(prod(1 - guess.risk for guess in guesses)) if guesses else 1.0


def before_loss(record: Record) -> Minesweeper:
    return Minesweeper.from_record(record, len(record.moves) - 1)


def judge_loss(record: Record) -> tuple[Finding, Minesweeper]:
    """Judge only the last move of a lost game. Also return the game as it stood before that."""
    before, last = before_loss(record), len(record.moves) - 1
    return Judge(before, record.moves).sweep(last, record.moves[last]), before


def cause_of_loss(record: Record) -> Cause:
    finding, _before = judge_loss(record)
    assert finding.cause, "a move that hits a mine always has a cause"
    return finding.cause


def time_spent(record: Record) -> dict[Activity, int]:
    game = Minesweeper.from_record(record)
    return summarise(game, list(findings(game))).time_spent


def findings(game: Minesweeper, *, repeat_flags: bool = False) -> Iterator[Finding]:
    """Judge each move that changed the board. A hesitation comes before a slow move.

    A wrong flag counts once: at the chord that it made explode, or else where it was first set.
    With `repeat_flags`, every move that sets it is called wrong as well.

    The work is done as they are asked for, so the caller can show progress or stop.
    """
    moves = game.record.moves
    replayed = _restarted(game)
    judge = Judge(replayed, moves)
    usual, waits = _hesitations(game)
    counted = _blamed_flags(game)
    last = None
    for place, following in zip(game.changes, [*game.changes[1:], -1], strict=False):
        move = moves[place]
        if last and place in waits:
            instead = next_move(judge.position(), last, judge.solution())
            found = Finding(place, move, Verdict.HESITATION, waited_ms=waits[place], usual_ms=usual)
            yield found._replace(reason=instead.reason, guess=instead.guess, exact=instead.exact)
        if move.kind in SWEEPS:
            yield judge.sweep(place, move)
        elif _sets_flag(move, moves[following]) and (repeat_flags or cell_of(move) not in counted):
            found = judge.flag(place, move, reveal=game.over)
            counted.update(found.flags)
            yield found
        else:
            yield Finding(place, move, Verdict.MARK)
        replayed.play(move)
        last = cell_of(move)


def summarise(game: Minesweeper, found: Sequence[Finding]) -> Review:
    ending = Verdict.WON if game.state == State.WON else Verdict.UNFINISHED
    if game.state == State.LOST:
        ending = found[-1].verdict
    layout = game.board.layout
    # ZiNi would give away something about the mines, so it waits until the game is over.
    fewest = zini(layout) if layout and game.over else None
    wasted = wasted_clicks(game)
    guesses = {each.place for each in found if 0 < each.risk < 1 and not each.meant}
    spent = split_time(game, wasted, guesses)
    return Review(ending, found, sum(click_counts(game)), fewest, list(wasted.values()), spent)


def _restarted(game: Minesweeper) -> Minesweeper:
    """Return a game before its first move, with the mines already laid."""
    restarted = Minesweeper.from_record(game.record, 0)
    if game.board.layout:
        restarted.lay_out(game.board.layout)
    return restarted


def _sets_flag(move: Move, following: Move) -> bool:
    """A flag that was only the way to a question mark does not count."""
    questioned = following.kind == Kind.QUESTION and following.args == move.args
    return move.kind == Kind.FLAG and not questioned


def _blamed_flags(game: Minesweeper) -> set[Cell]:
    """Return the flags around the chord that lost the game."""
    if game.state != State.LOST or game.record.moves[-1].kind != Kind.CHORD:
        return set()
    around = game.difficulty.block(cell_of(game.record.moves[-1]))
    return {cell for cell in around if game.tile(cell) == FLAG}


def _hesitations(game: Minesweeper) -> tuple[int, dict[int, int]]:
    """Return the usual wait, and the longest that stand out, by the move that ended each."""
    moves = game.record.moves
    started = game.now - game.time_ms
    waits = {
        place: moves[place].time - moves[before].time
        for before, place in pairwise(game.changes)
        if game.state != State.READY and moves[before].time >= started
    }
    usual = round(median(waits.values() or [0]))
    least = max(_REACTION_MS, _TIMES_THE_USUAL_WAIT * usual)
    longest = sorted(waits, key=waits.__getitem__, reverse=True)[:_HESITATIONS]
    return usual, {place: waits[place] for place in longest if waits[place] >= least}
