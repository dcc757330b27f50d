"""The review of a whole game: a finding for each move, the hesitations, and a summary."""

from collections.abc import Iterator, Sequence
from math import prod
from statistics import median
from typing import NamedTuple

from sweeper.game import State
from sweeper.mines.coach.hint import next_move
from sweeper.mines.coach.timing import Activity, WastedClick, split_time, wasted_clicks
from sweeper.mines.coach.verdict import MARKED, Cause, Finding, Judge, Verdict
from sweeper.mines.game import SWEEPS, Kind, Minesweeper, cell_of
from sweeper.mines.metrics import click_counts, zini
from sweeper.mines.rules import Cell
from sweeper.mines.solver.weighing import uncertain
from sweeper.mines.tiles import FLAG
from sweeper.record import Move, Record

_HESITATIONS = 3
_TIMES_THE_USUAL_WAIT = 3
# Nobody reacts faster than this, so a shorter wait stands out only in a program's game.
_REACTION_MS = 250


class Review(NamedTuple):
    verdict: Verdict
    findings: Sequence[Finding]
    clicks: int
    zini: int | None
    wasted: Sequence[WastedClick]
    time_spent: dict[Activity, int]
    """The parts are in milliseconds, and add up to the time of the game."""

    @property
    def marks(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.verdict in MARKED]

    @property
    def guesses(self) -> list[Finding]:
        """Every move that might have ended the game and might not, the fatal one included."""
        return [finding for finding in self.findings if 0 < finding.risk < 1]

    @property
    def survival(self) -> float:
        guesses = self.guesses
        return uncertain(prod(1 - guess.risk for guess in guesses)) if guesses else 1.0


def before_loss(record: Record) -> Minesweeper:
    return Minesweeper.from_record(record, len(record.moves) - 1)


def judge_move(game: Minesweeper, move: Move) -> Finding:
    """The finding on an open or a chord that is about to be played."""
    return Judge(game, game.record.moves).sweep(len(game.record.moves), move)


def cause_of_loss(record: Record) -> Cause:
    """Why a lost game was lost. Only its last position is solved."""
    cause = judge_move(before_loss(record), record.moves[-1]).cause
    assert cause, "a move that hits a mine always has a cause"
    return cause


def time_spent(record: Record) -> dict[Activity, int]:
    return review_of(record).time_spent


def review_of(record: Record) -> Review:
    game = Minesweeper.from_record(record)
    return summarise(game, list(findings(game)))


def findings(game: Minesweeper, *, repeat_flags: bool = False) -> Iterator[Finding]:
    """A finding for each move that changed the board, with a hesitation before a slow move.

    A wrong flag counts once: at the chord that it made explode, or else where it was first set.
    With `repeat_flags`, every move that sets it is called wrong as well.

    The work is done as they are asked for, so the caller can show progress or stop.
    """
    moves = game.record.moves
    replayed = Minesweeper.from_record(game.record, 0)
    if game.board.layout:
        replayed.lay_out(game.board.layout)
    judge = Judge(replayed, moves)
    usual, waits = _hesitations(game)
    counted = _blamed_flags(game)
    last = None
    for place, following in zip(game.changes, [*game.changes[1:], -1], strict=False):
        move = moves[place]
        if last and place in waits:
            instead = next_move(judge.position(), last, judge.solution())
            yield Finding(
                place,
                move,
                Verdict.HESITATION,
                instead=instead,
                waited_ms=waits[place],
                usual_ms=usual,
            )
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
    spent = split_time(game, {click.place for click in wasted}, guesses)
    return Review(ending, found, sum(click_counts(game)), fewest, wasted, spent)


def _sets_flag(move: Move, following: Move) -> bool:
    """A flag that was only the way to a question mark does not count."""
    questioned = following.kind == Kind.QUESTION and following.args == move.args
    return move.kind == Kind.FLAG and not questioned


def _blamed_flags(game: Minesweeper) -> set[Cell]:
    """The flags around the chord that lost the game."""
    if game.state != State.LOST or game.record.moves[-1].kind != Kind.CHORD:
        return set()
    around = game.difficulty.block(cell_of(game.record.moves[-1]))
    return {cell for cell in around if game.tile(cell) == FLAG}


def _hesitations(game: Minesweeper) -> tuple[int, dict[int, int]]:
    """The usual wait, and the longest of those that stand out, by the move that ended each."""
    moves = game.record.moves
    started = game.now - game.time_ms
    waits = {
        place: moves[place].time - moves[before].time
        for before, place in zip(game.changes, game.changes[1:], strict=False)
        if game.state != State.READY and moves[before].time >= started
    }
    usual = round(median(waits.values() or [0]))
    least = max(_REACTION_MS, _TIMES_THE_USUAL_WAIT * usual)
    longest = sorted(waits, key=waits.__getitem__, reverse=True)[:_HESITATIONS]
    return usual, {place: waits[place] for place in longest if waits[place] >= least}
