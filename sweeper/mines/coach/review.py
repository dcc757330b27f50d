"""The review of a whole game: a finding for each move, the hesitations, and a summary."""

from collections.abc import Iterator, Sequence
from math import prod
from statistics import median
from typing import NamedTuple

from sweeper.game import State
from sweeper.mines.coach.hint import next_move
from sweeper.mines.coach.position_game import position_of
from sweeper.mines.coach.risks import coin_toss
from sweeper.mines.coach.timing import WastedClick, wasted_clicks
from sweeper.mines.coach.verdict import MARKED, Finding, Judge, Verdict, verdict_on_guess
from sweeper.mines.figures import zini
from sweeper.mines.game import Minesweeper
from sweeper.mines.metrics import click_counts
from sweeper.mines.moves import SWEEPS, Kind, cell_of
from sweeper.mines.rules import Cell
from sweeper.mines.solver import solve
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


def verdict(record: Record) -> Verdict:
    """One of LOSSES, `won` or `unfinished`. It solves the last position at most."""
    game = Minesweeper.from_record(record)
    if game.state != State.LOST:
        return Verdict.WON if game.state == State.WON else Verdict.UNFINISHED
    move = record.moves[-1]
    if move.kind == Kind.CHORD:
        return Verdict.WRONG_FLAG
    # A click on a mine opens nothing, so the board still shows what the player saw.
    position, cell = position_of(game), cell_of(move)
    solution = solve(position)
    return verdict_on_guess(solution, cell, coin_toss(position, solution, cell))


def before_loss(record: Record) -> Minesweeper:
    return Minesweeper.from_record(record, len(record.moves) - 1)


def judge_move(game: Minesweeper, move: Move) -> Finding:
    """The finding on an open or a chord that is about to be played."""
    return Judge(game).sweep(len(game.record.moves), move)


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
    judge = Judge(replayed)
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
    return Review(ending, found, sum(click_counts(game)), fewest, wasted_clicks(game))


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
