"""A study works something out for each of several stored games, in the background."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from sweeper.record import Record
from sweeper.ui.kit import Timer, when_destroyed
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services

Result = TypeVar("Result")

_PAINTING_MS = 100


class Study(Generic[Result]):
    """A study takes one game at a time, so that a hint never waits behind fifty of them."""

    def __init__(
        self,
        owner: tk.Misc,
        services: Services,
        work: Callable[[Record], Result],
        changed: Callable[[], object],
    ) -> None:
        self._services, self._work, self._changed = services, work, changed
        self._games: Sequence[int] = ()
        self._known: dict[int, Result | None] = {}
        self._busy = False
        self._painting = Timer(owner, lambda: self.turn_to(self._games))
        when_destroyed(owner, partial(self.turn_to, ()))

    @property
    def done(self) -> bool:
        return all(game in self._known for game in self._games)

    @property
    def results(self) -> dict[int, Result]:
        """These are the results so far, by id. A deleted or unreadable game has none."""
        known = ((game, self._known.get(game)) for game in self._games)
        return {game: result for game, result in known if result is not None}

    def after_painting(self, games: Sequence[int]) -> None:
        """Turn to these games in a moment, since the solver would slow a new page's painting."""
        self._painting.start(_PAINTING_MS)
        self.turn_to(games)

    def turn_to(self, games: Sequence[int]) -> None:
        """Work on these games, in place of the earlier ones."""
        self._games = games
        game = next((game for game in games if game not in self._known), None)
        if game is not None and not (self._busy or self._painting.pending):
            self._busy = True
            read = partial(consult, self._services.home, lambda history: history.record(game))
            done = partial(self._worked_out, game)
            self._services.solver.submit(lambda: self._work(read()), done, lambda _e: done(None))

    def _worked_out(self, game: int, result: Result | None) -> None:
        self._known[game], self._busy = result, False
        self.turn_to(self._games)
        if game in self._games:
            self._changed()
