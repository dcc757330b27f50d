"""Judge one move by what the player could see when making it."""

from collections.abc import Iterable
from enum import StrEnum
from math import isclose
from typing import NamedTuple

from sweeper.header import header_help
from sweeper.mines.coach.hint import Hint, next_move
from sweeper.mines.coach.position_game import position_of
from sweeper.mines.coach.reasons import explain, rough_risk, safe_at_a_glance
from sweeper.mines.coach.risks import CoinToss, coin_toss, joint_risk
from sweeper.mines.coach.steps import Reason
from sweeper.mines.game import Minesweeper
from sweeper.mines.moves import Kind, cell_of
from sweeper.mines.rules import Cell
from sweeper.mines.solver import Guess, Position, Solution, solve
from sweeper.mines.solver.weighing import uncertain
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.record import Move

# Up to this many cells, solving the whole board is quicker than a look around the click.
_SMALL_BOARD = 2500
# A review may solve boards of this many cells in all, and _SMALL_BOARD more for each move. Past
# that it estimates, so that its cost grows with the moves and not with moves times board.
_CELLS_TO_SOLVE = 20_000_000


class Verdict(StrEnum):
    """Each is equal to the string that `review --json` prints."""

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
"""The verdicts that a lost game can have."""

MARKED = (*LOSSES, Verdict.HESITATION)
"""The verdicts on a move that a review points out."""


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


class Judge:
    """Follows a game that is being replayed, and solves as seldom as it can."""

    def __init__(self, game: Minesweeper) -> None:
        self._game = game
        self._cells_solved = 0
        self._safe: set[Cell] = set()  # A cell that was proved safe stays safe.
        self._solved: tuple[int, Solution] | None = None
        self._unopened: list[Cell] = []
        """Cells that were proved safe, the latest last. Some may have been opened since."""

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
        if not fatal and (earlier := self._outdated_solution()):
            return self._estimate(Finding(place, move, Verdict.FORCED_GUESS), targets, earlier)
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
        found = found._replace(verdict=verdict_on_guess(solution, cell, toss), toss=toss)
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
        return found._replace(exact=not self._outdated_solution() and self.solution().exact)

    def _outdated_solution(self) -> Solution | None:
        """The last solution, if the board has changed since and another would cost too much."""
        allowed = _CELLS_TO_SOLVE + _SMALL_BOARD * len(self._game.changes)
        if self._solved and self._cells_solved > allowed:
            opened, solution = self._solved
            return solution if opened != self._game.board.opened else None
        return None

    def _estimate(self, found: Finding, targets: list[Cell], earlier: Solution) -> Finding:
        """Judge a guess that was survived by the numbers near it and near the move before."""
        game, position = self._game, self.position()
        risks = (
            rough_risk(position, (row, col)) or earlier.probabilities[row][col] or 0.0
            for row, col in targets
            if (row, col) not in self._safe
        )
        found = found._replace(risk=uncertain(max(risks)), exact=False)
        self._learn(safe_at_a_glance(position, cell_of(game.record.moves[game.changes[-1]])))
        while self._unopened and game.tile(self._unopened[-1]) < COVERED:
            self._unopened.pop()
        if not self._unopened:
            return found
        reason = explain(position, self._unopened[-1:], found.cell, mine=False)
        instead = Hint("safe", reason, exact=False)
        return found._replace(verdict=Verdict.NEEDLESS_GUESS, instead=instead)

    def _learn(self, safe: Iterable[Cell]) -> None:
        new = sorted(set(safe) - self._safe)
        self._safe.update(new)
        self._unopened += new

    def _is_mine(self, cell: Cell) -> bool:
        layout = self._game.board.layout
        return layout is not None and layout.has_mine(cell)

    def _proved_safe(self, cells: list[Cell]) -> bool:
        if self._game.difficulty.cells > _SMALL_BOARD and not self._safe.issuperset(cells):
            self._learn(safe_at_a_glance(self.position(), cells[0]))
        if not (self._safe.issuperset(cells) or self._outdated_solution()):
            self.solution()
        return self._safe.issuperset(cells)


def verdict_on_guess(solution: Solution, cell: Cell, toss: CoinToss | None) -> Verdict:
    if solution.probabilities[cell[0]][cell[1]] == 1:
        return Verdict.KNOWN_MINE
    return Verdict.NEEDLESS_GUESS if solution.safe and not toss else Verdict.FORCED_GUESS
