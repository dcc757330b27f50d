"""Track how a player is doing at each shape, and choose the shape to practise next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from sweeper.mines.coach import Shape

GOALS_MS = {
    Shape.SINGLE: 6000,
    Shape.ONE_ONE: 8000,
    Shape.ONE_TWO: 8000,
    Shape.ONE_TWO_ONE: 6000,
    Shape.ONE_TWO_TWO_ONE: 6000,
    Shape.REDUCED: 12_000,
    Shape.HOLE: 12_000,
    Shape.TRIANGLE: 15_000,
    Shape.CORNERS: 20_000,
    Shape.CHAIN: 40_000,
    Shape.COUNT: 25_000,
}
"""The shapes are taught in this order, and each is up to speed at its time."""

ROUND = 10
"""A round has this many drills, and a shape is judged by as many of its latest tries."""
ENOUGH_RIGHT = 8
LONGEST_MS = 120_000
"""A longer try counts as this long, as the player has probably walked away."""
_OFTEN = 3
# Whoever has cleared one of these levels misreads its shapes only out of haste.
_SHOWN_BY_A_WIN = {
    "intermediate": {Shape.SINGLE},
    "expert": {Shape.SINGLE, Shape.ONE_ONE, Shape.ONE_TWO},
}


class Try(NamedTuple):
    """A try is one drill as it was played. It is `solved` by a right first click without help."""

    shape: Shape
    at: int
    """This is in milliseconds since 1970."""
    time_ms: int
    solved: bool


class Form(NamedTuple):
    """A form sums up the speed and accuracy of some tries."""

    tries: int
    right: int
    time_ms: float | None
    """This is the median time of the tries that were right."""


def form_of(tries: Sequence[Try]) -> Form:
    times = [one.time_ms for one in tries if one.solved]
    return Form(len(tries), len(times), median(times) if times else None)


class Course:
    """A course holds one player's tries, which must be added oldest first."""

    def __init__(self, tries: Iterable[Try] = (), levels_won: Iterable[str] = ()) -> None:
        self._shown = {shape for level in levels_won for shape in _SHOWN_BY_A_WIN.get(level, ())}
        self.tries: dict[Shape, list[Try]] = {shape: [] for shape in GOALS_MS}
        self.passed: set[Shape] = set()
        """These shapes have been up to speed at some time. A bad day takes none away."""
        for one in tries:
            self.add(one)

    def add(self, one: Try) -> None:
        self.tries[one.shape].append(one)
        if one.shape not in self.passed:
            tries, right, time_ms = self.latest(one.shape)
            if tries == ROUND and right >= ENOUGH_RIGHT and (time_ms or 0) <= GOALS_MS[one.shape]:
                self.passed.add(one.shape)

    def latest(self, shape: Shape) -> Form:
        return form_of(self.tries[shape][-ROUND:])

    def trend(self, shape: Shape) -> list[Form]:
        """Return the form of the latest tries, after that of the first if there are two rounds."""
        tries = self.tries[shape]
        first = [form_of(tries[:ROUND])] if len(tries) >= 2 * ROUND else []
        return [*first, self.latest(shape)] if tries else []

    @property
    def known(self) -> set[Shape]:
        """The player is not sent to these shapes, since drills or wins show that they know them."""
        return self.passed | self._shown

    def suggestion(self, missed: Counter[Shape]) -> Shape | None:
        """Choose the unknown shape that cost the most games, if it often did, or else the first."""
        often = [shape for shape, games in missed.most_common() if games >= _OFTEN]
        return next((shape for shape in (*often, *GOALS_MS) if shape not in self.known), None)

    @property
    def tried(self) -> list[Shape]:
        """Return the shapes that the player has met, the weakest first."""
        return sorted(filter(self.tries.get, GOALS_MS), key=self._weakness, reverse=True)

    def mixed_round(self, rng: Random) -> list[Shape]:
        """The nth weakest shape comes 1/n as often as the weakest."""
        shapes = self.tried or [Shape.SINGLE]
        return rng.choices(shapes, [1 / rank for rank in range(1, len(shapes) + 1)], k=ROUND)

    def _weakness(self, shape: Shape) -> float:
        """Return the mean time as a multiple of the goal. A miss adds twice the goal."""
        latest = self.tries[shape][-ROUND:]
        return fmean(one.time_ms / GOALS_MS[shape] + 2 * (not one.solved) for one in latest)
