"""Judge the moves of a game by what the player could see when making them."""

from collections.abc import Iterator, Sequence
from math import isclose, prod
from statistics import median
from typing import NamedTuple

from sweeper.mines.analysis.deduction import Reason
from sweeper.mines.analysis.guess import Guess
from sweeper.mines.analysis.hint import Hint, next_move
from sweeper.mines.analysis.position import Position
from sweeper.mines.analysis.solver import Solution, solve
from sweeper.mines.analysis.steps import explain, safe_at_a_glance
from sweeper.mines.analysis.supposing import CoinToss, coin_toss, joint_risk
from sweeper.mines.analysis.verdict import LOSSES as LOSSES
from sweeper.mines.analysis.verdict import MARKED as MARKED
from sweeper.mines.analysis.verdict import Verdict
from sweeper.mines.analysis.waste import WastedClick, wasted_clicks
from sweeper.mines.analysis.weighing import uncertain
from sweeper.mines.difficulty import Cell
from sweeper.mines.game import Minesweeper
from sweeper.mines.metrics import click_counts
from sweeper.mines.moves import SWEEPS, Kind, cell_of
from sweeper.mines.tiles import FLAG
from sweeper.mines.zini import zini
from sweeper.record import Move, Record, header_help
from sweeper.states import State

_HESITATIONS = 3
_TIMES_THE_USUAL_WAIT = 3
# Nobody reacts faster than this, so a shorter wait stands out only in a program's game.
_REACTION_MS = 250
# Up to this many cells, solving the whole board is quicker than a look around the click.
_SMALL_BOARD = 2500


class Finding(NamedTuple):
    """The verdict on a move, about the position just before it."""

    place: int
    """The move's index in the Record."""
    move: Move
    verdict: Verdict
    risk: float = 0.0
    fatal: bool = False
    exact: bool = True
    reason: Reason | None = None
    """Why the cell was a mine, or why the flag was wrong, if that could be known."""
    instead: Hint | None = None
    """What there was to play."""
    flags: tuple[Cell, ...] = ()
    """The wrong flags, or the unproven ones of a chord that survived."""
    waited_ms: int = 0
    usual_ms: int = 0
    """With a hesitation, the median wait between the game's moves."""
    toss: CoinToss | None = None

    @property
    def cell(self) -> Cell:
        return cell_of(self.move)

    @property
    def proof(self) -> Reason | None:
        """The reason against the move, or else the one for the safe move that there was."""
        return self.reason or (self.instead.reason if self.instead else None)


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
    return _verdict_on_guess(solution, cell, coin_toss(position, solution, cell))


def judge_loss(record: Record) -> Finding:
    """The finding on the last move of a lost game."""
    return judge_move(before_loss(record), record.moves[-1])


def before_loss(record: Record) -> Minesweeper:
    return Minesweeper.from_record(record, len(record.moves) - 1)


def judge_move(game: Minesweeper, move: Move) -> Finding:
    """The finding on an open or a chord that is about to be played."""
    return _Judge(game).sweep(len(game.record.moves), move)


def review(record: Record) -> Review:
    game = Minesweeper.from_record(record)
    return summarise(game, list(findings(game)))


def findings(game: Minesweeper) -> Iterator[Finding]:
    """A finding for each move that changed the board, with a hesitation before a slow move.

    The work is done as they are asked for, so the caller can show progress or stop.
    """
    moves = game.record.moves
    replayed = Minesweeper.from_record(game.record, 0)
    if game.board.layout:
        replayed.lay_out(game.board.layout)
    judge = _Judge(replayed)
    usual, waits = _hesitations(game)
    # A wrong flag counts once: at the chord that it made explode, or else where it was first set.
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
        elif move.kind == Kind.FLAG and not (
            cell_of(move) in counted or _questions(moves[following], move)
        ):
            found = judge.flag(place, move, reveal=game.over)
            counted.update(found.flags)
            yield found
        else:
            # This includes a flag that was only the way to a question mark.
            yield Finding(place, move, Verdict.MARK)
        replayed.play(move)
        last = cell_of(move)


def summarise(game: Minesweeper, found: Sequence[Finding]) -> Review:
    ending = Verdict.WON if game.state == State.WON else Verdict.UNFINISHED
    if game.state == State.LOST:
        ending = found[-1].verdict
    layout = game.board.layout
    # ZiNi would give away something about the mines, so it waits until the game is over.
    par = zini(layout) if layout and game.over else None
    return Review(ending, found, sum(click_counts(game)), par, wasted_clicks(game))


def position_of(game: Minesweeper) -> Position:
    size = game.difficulty
    return Position(size.rows, size.cols, size.mines, game.visible())


class _Judge:
    """Follows a game that is being replayed, and solves as seldom as it can."""

    def __init__(self, game: Minesweeper) -> None:
        self._game = game
        self._safe: set[Cell] = set()  # A cell that was proved safe stays safe.
        self._solved: tuple[int, Solution] | None = None

    def position(self) -> Position:
        return position_of(self._game)

    def solution(self) -> Solution:
        opened = self._game.board.opened
        if self._solved is None or self._solved[0] != opened:
            self._solved = opened, solve(self.position())
            self._safe.update(self._solved[1].safe)
        return self._solved[1]

    def sweep(self, place: int, move: Move) -> Finding:
        game, board = self._game, self._game.board
        cell = cell_of(move)
        targets = [cell]
        if move.kind == Kind.CHORD:
            targets = [board.grid.cell(i) for i in board.chord_targets(board.grid.index(cell))]
        fatal = any(map(self._is_mine, targets))
        # If the mines were laid before the first click, that click could have hit one.
        exposed = fatal or not {"retry", "loaded"}.isdisjoint(header_help(game.record))
        if not (board.opened or exposed):
            return Finding(place, move, Verdict.FIRST_CLICK)
        if not fatal and self._proved_safe(targets):
            return Finding(place, move, Verdict.SAFE)
        position, solution = self.position(), self.solution()
        risk = joint_risk(position, solution, targets)
        found = Finding(place, move, Verdict.WRONG_FLAG, risk, fatal, solution.exact)
        if move.kind == Kind.CHORD:
            flags = [c for c in game.difficulty.block(cell) if game.tile(c) == FLAG]
            if fatal:
                return self._refute(found, [flag for flag in flags if not self._is_mine(flag)])
            unproven = (flag for flag in flags if solution.probabilities[flag[0]][flag[1]] != 1)
            found = found._replace(flags=tuple(unproven))
        toss = None
        if isclose(risk, 0.5):
            toss = next(filter(None, (coin_toss(position, solution, c) for c in targets)), None)
        found = found._replace(verdict=_verdict_on_guess(solution, cell, toss), toss=toss)
        if toss:
            return found._replace(
                instead=Hint("guess", guess=Guess(min(toss.these & {*targets}), risk))
            )
        if found.verdict == Verdict.KNOWN_MINE:
            return found._replace(reason=explain(position, [cell], cell, mine=True))
        return found._replace(instead=next_move(position, cell, solution))

    def flag(self, place: int, move: Move, *, reveal: bool) -> Finding:
        """Unless `reveal`, a flag is called wrong only if the numbers show it."""
        found = Finding(place, move, Verdict.MARK)
        if self._game.board.opened and not self._is_mine(found.cell):
            wrong = self._refute(found._replace(verdict=Verdict.WRONG_FLAG), [found.cell])
            if reveal or wrong.reason:
                return wrong
        return found

    def _refute(self, found: Finding, flags: list[Cell]) -> Finding:
        found = found._replace(flags=tuple(flags))
        if refuted := [flag for flag in flags if self._proved_safe([flag])]:
            return found._replace(reason=explain(self.position(), refuted, found.cell, mine=False))
        return found._replace(exact=self.solution().exact)

    def _is_mine(self, cell: Cell) -> bool:
        layout = self._game.board.layout
        return layout is not None and layout.has_mine(cell)

    def _proved_safe(self, cells: list[Cell]) -> bool:
        size = self._game.difficulty
        if size.rows * size.cols > _SMALL_BOARD and not self._safe.issuperset(cells):
            self._safe |= safe_at_a_glance(self.position(), cells[0])
        if not self._safe.issuperset(cells):
            self.solution()
        return self._safe.issuperset(cells)


def _questions(following: Move, flag: Move) -> bool:
    return following.kind == Kind.QUESTION and following.args == flag.args


def _blamed_flags(game: Minesweeper) -> set[Cell]:
    """The flags around the chord that lost the game."""
    if game.state != State.LOST or game.record.moves[-1].kind != Kind.CHORD:
        return set()
    around = game.difficulty.block(cell_of(game.record.moves[-1]))
    return {cell for cell in around if game.tile(cell) == FLAG}


def _verdict_on_guess(solution: Solution, cell: Cell, toss: CoinToss | None) -> Verdict:
    if solution.probabilities[cell[0]][cell[1]] == 1:
        return Verdict.KNOWN_MINE
    return Verdict.NEEDLESS_GUESS if solution.safe and not toss else Verdict.FORCED_GUESS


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
