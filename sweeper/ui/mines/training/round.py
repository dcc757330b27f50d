"""A round of drills. Each is made while the player looks at the one before it."""

from collections.abc import Callable
from functools import partial
from random import Random

from sweeper.mines.coach import Shape
from sweeper.mines.drills import ROUND, Course, Drill, Try, make_drill
from sweeper.ui.kit.worker import LatestOnly
from sweeper.ui.play.session import fresh_seed


class Round:
    def __init__(self, maker: LatestOnly, course: Course, shape: Shape | None) -> None:
        """Without a shape the round is mixed. Its first drill is made at once."""
        self.tries: list[Try] = []
        self.passed_before = set(course.passed)
        self._maker = maker
        self._rng = Random(fresh_seed())
        self._shapes = [shape] * ROUND if shape else course.mixed_round(self._rng)
        self._ready: Drill | None = None
        self._waiting: Callable[[Drill], object] | None = None
        self.make_next()

    def take(self, show: Callable[[Drill], object]) -> None:
        """Hand over the next drill, now or as soon as it is made."""
        drill, self._ready = self._ready, None
        self._waiting = None if drill else show
        if drill:
            show(drill)

    def make_next(self) -> None:
        if self._shapes:
            self._maker.ask(partial(make_drill, self._shapes.pop(), self._rng), self._made)

    def _made(self, drill: Drill) -> None:
        self._ready = drill
        if self._waiting:
            self.take(self._waiting)
