"""Laying the mines for a first click."""

import itertools
from collections.abc import Callable
from random import Random

from sweeper.mines.difficulty import Cell, Difficulty
from sweeper.mines.layout import Layout
from sweeper.mines.placing import random_layout

# The engine has no clock, so a search without `keep_going` ends after this many checks.
_MOST_CHECKS = 5000


def make_layout(
    difficulty: Difficulty,
    start: Cell,
    seed: int,
    keep_going: Callable[[], bool] | None = None,
    *,
    hard: bool = False,
    opening: bool = True,
) -> Layout:
    """The layout of a seed and a first click. A no-guess search ends when `keep_going` says no.

    `hard` applies to no-guess boards: the rules for one and two numbers must not clear them.
    `opening` applies to the others: without it the first click is safe, but may show a number.
    """
    if not difficulty.no_guess:
        return random_layout(difficulty, start, Random(seed), opening=opening)
    # The search loads part of the solver, which an ordinary game should not wait for.
    from sweeper.mines.generator.no_guess import no_guess_layout

    asked = itertools.count()
    return no_guess_layout(
        difficulty, start, seed, keep_going or (lambda: next(asked) < _MOST_CHECKS), hard=hard
    )
