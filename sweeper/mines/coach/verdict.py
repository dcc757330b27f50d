"""Judge one move by what the player could see when making it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from sweeper.game import header_help
from sweeper.mines import OPENABLE, UNITS, Cell, Kind, Minesweeper, cell_of
from sweeper.mines.challenge import start_of
from sweeper.mines.coach import reasons, risks
from sweeper.mines.coach.positions import position_of
from sweeper.mines.coach.reasons import explain, next_move
from sweeper.mines.coach.risks import CoinToss, Doubt
from sweeper.mines.coach.steps import NONE, Cells, Reason
from sweeper.mines.gestures import cell_at
from sweeper.mines.solver import Guess, Position, Solution, solve
from sweeper.mines.solver.weighing import uncertain
from sweeper.mines.tiles import COVERED
from sweeper.record import Move

# Up to this many cells, solving the whole board is quicker than a look around the click.
_SMALL_BOARD = 2500
# A review may solve boards of this many cells in all, and _SMALL_BOARD more for each move. Past
# that it estimates, so that its cost grows with the moves and not with moves times board.
_CELLS_TO_SOLVE = 20_000_000
# A click is a slip if the button comes up at most a quarter of a cell outside the pressed cell.
_SLIP_UNITS = UNITS // 4
# An opening guess is among this many first clicks, each less than this long after the one before.
_OPENING_CLICKS, _OPENING_WAIT_MS = 10, 1000


class Verdict(StrEnum):
    """Each member is equal to the string that `review --json` prints."""

    WRONG_FLAG = "wrong-flag"
    KNOWN_MINE = "known-mine"
    NEEDLESS_GUESS = "needless-guess"
    FORCED_GUESS = "forced-guess"
    # These are only for a move.
    HESITATION = "hesitation"
    FIRST_CLICK = "first-click"
    SAFE = "safe"
    MARK = "mark"
    # These are only for a game.
    WON = "won"
    UNFINISHED = "unfinished"


LOSSES = (Verdict.WRONG_FLAG, Verdict.KNOWN_MINE, Verdict.NEEDLESS_GUESS, Verdict.FORCED_GUESS)
"""A lost game has one of these verdicts."""

MARKED = (*LOSSES, Verdict.HESITATION)
"""A review points out the moves with these verdicts."""


class Cause(StrEnum):
    """A cause is what a player is told about a risky move. It is finer than the verdict."""

    SLIP = "slip"
    OPENING_GUESS = "opening-guess"
    WRONG_FLAG = "wrong-flag"
    KNOWN_MINE = "known-mine"
    NEEDLESS_GUESS = "needless-guess"
    FORCED_GUESS = "forced-guess"
    UNCOUNTED_GUESS = "uncounted-guess"
    """No safe cell was found, but the position was too complex to be sure that there was none."""


class Finding(NamedTuple):
    """A finding judges a move by the position just before it."""

    place: int
    """This is the move's index in the Record."""
    move: Move
    verdict: Verdict
    risk: float = 0.0
    fatal: bool = False
    exact: bool = True
    reason: Reason | None = None
    """This says why the cell was a mine or the flag was wrong, or else why another was safe."""
    guess: Guess | None = None
    """This is the best guess that the player could have made, if a guess had to be made."""
    flags: tuple[Cell, ...] = ()
    """These flags are wrong, or else a chord that survived trusted them without proof."""
    doubts: Sequence[Doubt] = ()
    """These are the odds of the unproven flags, or else of the click and of the best guess."""
    waited_ms: int = 0
    usual_ms: int = 0
    """With a hesitation, this is the median wait between the game's moves."""
    toss: CoinToss | None = None
    pocket: Cells = NONE
    """This sealed pocket made the guess a forced one, though a safe cell remained."""
    meant: Cell | None = None
    """If the click was a slip, the button went down on this cell."""
    opening: bool = False
    """This is true for one of the quick guesses that open the board."""
    had_safe_cell: bool = True
    """This is false if the position was solved, and no covered cell was provably safe."""

    @property
    def cell(self) -> Cell:
        return cell_of(self.move)

    @property
    def cause(self) -> Cause | None:
        """A finding has a cause only if its verdict is one of LOSSES."""
        if self.meant:
            return Cause.SLIP
        if self.opening:
            return Cause.OPENING_GUESS
        if self.verdict == Verdict.FORCED_GUESS and not self.exact:
            return Cause.UNCOUNTED_GUESS
        return Cause(self.verdict) if self.verdict in LOSSES else None

    @property
    def is_mistake(self) -> bool:
        """A mistake is a misreading of the board, so that there is something to practise."""
        return self.cause in (Cause.WRONG_FLAG, Cause.KNOWN_MINE, Cause.NEEDLESS_GUESS)


class Judge:
    """A judge follows a game that is being replayed, and solves as seldom as it can."""

    def __init__(self, game: Minesweeper, moves: Sequence[Move]) -> None:
        """`moves` are those of the whole Record, since the game may lack the pointer's moves."""
        self._game = game
        self._moves = moves
        self._cells_solved = 0
        self._safe: dict[Cell, None] = {}
        """These cells were proved safe, oldest first. Some may have been opened since."""
        self._solved: tuple[int, Solution] | None = None

    def position(self) -> Position:
        return position_of(self._game)

    def solution(self) -> Solution:
        opened = self._game.board.opened
        if self._solved is None or self._solved[0] != opened:
            self._solved = opened, solve(self.position())
            self._cells_solved += self._game.difficulty.cells
            self._learn(self._solved[1].safe)
        return self._solved[1]

    def sweep(self, place: int, move: Move) -> Finding:
        found = self._by_the_numbers(place, move)
        if move.kind != Kind.OPEN or found.verdict not in LOSSES:
            return found
        pressed = _slid_from(self._game, self._moves, place, found.cell)
        if pressed and (self._game.tile(pressed) not in OPENABLE or self._is_mine(pressed)):
            pressed = None
        if pressed and self._proved_safe([pressed]):
            return found._replace(meant=pressed)
        if found.verdict != Verdict.KNOWN_MINE and not found.toss and self._opens_the_board(move):
            return found._replace(opening=True)
        # Fast players often press on their way to a cell, so a press on one that was only a guess
        # counts as a slip only if it would have saved the game.
        return found._replace(meant=pressed if found.fatal else None)

    def flag(self, place: int, move: Move, *, reveal: bool) -> Finding:
        """Unless `reveal`, a flag is called wrong only if the numbers show it."""
        found = Finding(place, move, Verdict.MARK)
        if self._game.board.opened and not self._is_mine(found.cell):
            wrong = self._refute(found._replace(verdict=Verdict.WRONG_FLAG), [found.cell])
            if reveal or wrong.reason:
                return wrong
        return found

    def _by_the_numbers(self, place: int, move: Move) -> Finding:
        game, board, cell = self._game, self._game.board, cell_of(move)
        targets = [cell]
        if move.kind == Kind.CHORD:
            targets = [board.grid.cell(i) for i in board.chord_targets(board.grid.index(cell))]
        fatal = any(map(self._is_mine, targets))
        if not (board.opened or fatal or _first_click_is_blind(game, cell)):
            return Finding(place, move, Verdict.FIRST_CLICK)
        if not fatal and self._proved_safe(targets):
            return Finding(place, move, Verdict.SAFE)
        if not fatal and (earlier := self._outdated_solution()):
            return self._estimate(Finding(place, move, Verdict.FORCED_GUESS), targets, earlier)
        position, solution = self.position(), self.solution()
        risk = risks.joint_risk(position, solution, targets)
        found = Finding(place, move, Verdict.FORCED_GUESS, risk, fatal, solution.exact)
        found = found._replace(had_safe_cell=bool(solution.safe))
        if move.kind == Kind.CHORD and fatal:
            wrong = [flag for flag in position.flags_around(cell) if not self._is_mine(flag)]
            return self._refute(found._replace(verdict=Verdict.WRONG_FLAG), wrong)
        if cell in solution.mines:
            reason = explain(position, [cell], cell, mine=True)
            return found._replace(verdict=Verdict.KNOWN_MINE, reason=reason)
        return _judge_guess(found, position, solution, targets)

    def _refute(self, found: Finding, flags: list[Cell]) -> Finding:
        found = found._replace(flags=tuple(flags))
        if refuted := [flag for flag in flags if self._proved_safe([flag])]:
            return found._replace(reason=explain(self.position(), refuted, found.cell, mine=False))
        if self._outdated_solution() or not self.solution().exact:
            return found._replace(exact=False)
        return found._replace(doubts=risks.doubts_about(self.position(), self.solution(), flags))

    def _opens_the_board(self, move: Move) -> bool:
        """Such a guess is among the first quick clicks, and has no numbers to go by."""
        game = self._game
        if len(game.changes) >= _OPENING_CLICKS:
            return False
        clicks = [*(game.record.moves[index] for index in game.changes), move]
        quick = all(b.time - a.time < _OPENING_WAIT_MS for a, b in pairwise(clicks))
        no_blank = 0 not in game.board.tiles
        blind = all(game.tile(near) >= COVERED for near in game.difficulty.block(cell_of(move)))
        return quick and all(click.kind == Kind.OPEN for click in clicks) and (no_blank or blind)

    def _outdated_solution(self) -> Solution | None:
        """Return the last solution, if it is out of date and another would cost too much."""
        allowed = _CELLS_TO_SOLVE + _SMALL_BOARD * len(self._game.changes)
        if self._solved and self._cells_solved > allowed:
            opened, solution = self._solved
            return solution if opened != self._game.board.opened else None
        return None

    def _estimate(self, found: Finding, targets: list[Cell], earlier: Solution) -> Finding:
        """Judge a guess that was survived by the numbers near it and near the move before."""
        game, position = self._game, self.position()
        unproven = (cell for cell in targets if cell not in self._safe)
        chances = (reasons.rough_risk(position, cell) or earlier.risk(cell) for cell in unproven)
        found = found._replace(risk=uncertain(max(chances)), exact=False)
        last = cell_of(game.record.moves[game.changes[-1]])
        self._learn(reasons.safe_at_a_glance(position, last))
        while self._safe and game.tile(next(reversed(self._safe))) < COVERED:
            self._safe.popitem()
        if not self._safe:
            return found
        reason = explain(position, [next(reversed(self._safe))], found.cell, mine=False)
        return found._replace(verdict=Verdict.NEEDLESS_GUESS, reason=reason)

    def _learn(self, safe: Iterable[Cell]) -> None:
        self._safe.update(dict.fromkeys(sorted(safe)))

    def _is_mine(self, cell: Cell) -> bool:
        layout = self._game.board.layout
        return layout is not None and layout.has_mine(cell)

    def _proved_safe(self, cells: list[Cell]) -> bool:
        known, wanted = self._safe.keys(), set(cells)
        if self._game.difficulty.cells > _SMALL_BOARD and not wanted <= known:
            self._learn(reasons.safe_at_a_glance(self.position(), cells[0]))
        if not (wanted <= known or self._outdated_solution()):
            self.solution()
        return wanted <= known


def _first_click_is_blind(game: Minesweeper, cell: Cell) -> bool:
    """Tell whether the mines were laid before the first click, and no safe start was marked."""
    help = header_help(game.record)
    # A loaded game with a seed is a save, whose mines were laid around its first click.
    laid_before = "retry" in help or ("loaded" in help and not game.seed)
    return laid_before and cell != start_of(game.record)


def _judge_guess(
    found: Finding, position: Position, solution: Solution, targets: list[Cell]
) -> Finding:
    """Tell whether a guess was forced, and what there was to play instead."""
    risky = [cell for cell in targets if cell not in solution.safe]
    if found.move.kind == Kind.CHORD:
        flags = [flag for flag in position.flags_around(found.cell) if flag not in solution.mines]
        found = found._replace(flags=tuple(flags))
    if isclose(found.risk, 0.5):
        for cell in risky:
            if toss := risks.coin_toss(position, solution, cell):
                guess = Guess(min(toss.these & {*targets}), found.risk)
                return found._replace(toss=toss, guess=guess)
    pocket = risks.sealed_pocket(position, solution, risky[0]) if solution.safe else NONE
    if pocket.issuperset(risky):
        risk, cell = min((solution.risk(cell), cell) for cell in pocket)
        found = found._replace(pocket=pocket, guess=Guess(cell, risk))
    else:
        verdict = Verdict.NEEDLESS_GUESS if solution.safe else Verdict.FORCED_GUESS
        instead = next_move(position, found.cell, solution)
        found = found._replace(verdict=verdict, reason=instead.reason, guess=instead.guess)
    compared = found.flags or ([found.cell, found.guess.cell] if found.guess else [])
    return found._replace(doubts=risks.doubts_about(position, solution, compared))


def pressed_at(moves: Sequence[Move], click: int) -> int:
    """Return the index at which a click's button went down, or its own if it had none."""
    start = click
    for index in reversed(range(click)):
        if moves[index].kind in (Kind.PRESS, Kind.PRESS_BLOCK):
            start = index
        elif moves[index].kind != Kind.POINT:
            break
    return start


def pointer_before(moves: Sequence[Move], place: int) -> Move | None:
    return next((moves[i] for i in reversed(range(place)) if moves[i].kind == Kind.POINT), None)


def _slid_from(game: Minesweeper, moves: Sequence[Move], place: int, cell: Cell) -> Cell | None:
    """Return the cell on which a click began, if it ended just over that cell's edge."""
    if (pressed := pressed_at(moves, place)) == place:
        return None
    down, up = pointer_before(moves, pressed), pointer_before(moves, place)
    start = cell_at(game, *down.args) if down else None
    if not (up and start) or start == cell or cell_at(game, *up.args) != cell:
        return None
    # The pointer is given as x and y, but a cell as row and column, so one is reversed.
    sides = zip(up.args, reversed(start), strict=True)
    depth = max(max(n * UNITS - at, at - (n + 1) * UNITS + 1) for at, n in sides)
    return start if depth <= _SLIP_UNITS else None
