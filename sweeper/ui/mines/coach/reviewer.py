"""Works out the review of a game in the background, and can be stopped and taken up again."""

import time
import tkinter as tk
from bisect import bisect_left
from collections.abc import Callable

from sweeper.mines.coach import MARKED, Finding, Review, findings, summarise
from sweeper.mines.game import Minesweeper
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker

# The solver's worker also answers hints, so a long review takes turns with them.
_TURN_SECONDS = 0.1


class Reviewer:
    def __init__(
        self, window: tk.Misc, solver: Worker, game: Minesweeper, changed: Callable[[], object]
    ) -> None:
        self.review: Review | None = None
        """None until every move is judged."""
        self.marked: list[Finding] = []
        """The findings so far that are worth a comment."""
        self.stopped = False
        self._window, self._solver, self._game, self._changed = window, solver, game, changed
        self._coming = findings(game)
        self._found: list[Finding] = []
        self._working = False
        # A busy thread slows every call to Tk, so the window is built first.
        Timer(window, self._work).when_idle()

    @property
    def moves_judged(self) -> int:
        return bisect_left(self._game.changes, self._found[-1].place) + 1 if self._found else 0

    def stop_or_continue(self) -> None:
        self.stopped = not self.stopped
        self._work()
        self._changed()

    def _work(self) -> None:
        if not (self._working or self.stopped or self.review):
            self._working = True
            self._solver.submit(self._take_turn, self._turn_taken)

    def _take_turn(self) -> tuple[list[Finding], Review | None]:
        """Runs on the solver's worker."""
        until = time.perf_counter() + _TURN_SECONDS
        found = []
        for finding in self._coming:
            found.append(finding)
            if time.perf_counter() > until:
                return found, None
        return found, summarise(self._game, self._found + found)

    def _turn_taken(self, answer: tuple[list[Finding], Review | None]) -> None:
        self._working = False
        if self._window.winfo_exists():
            found, self.review = answer
            self._found += found
            self.marked += [finding for finding in found if finding.verdict in MARKED]
            self._changed()
            self._work()
