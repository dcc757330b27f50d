"""Which sound goes with what happens in the game in play."""

import tkinter as tk
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from sweeper.mines import Cell, SweepListener
from sweeper.ui.kit import Subscription
from sweeper.ui.play.session import Session
from sweeper.ui.services.saver import Outcome
from sweeper.ui.services.sound import Sound

if TYPE_CHECKING:
    from sweeper.blocks.ground import Clear

# A chord opens at most eight cells by itself.
_LARGE_OPENING = 9


class GameSounds(SweepListener):
    """It listens to either engine, and follows the session from game to game."""

    def __init__(self, owner: tk.Misc, sound: Sound, session: Session[Any]) -> None:
        self._play, self._session = sound.play, session
        self._outcome: Outcome | None = None
        subscription = Subscription[object](owner, self)
        subscription.follow(session.game)
        session.replaced.add(lambda: subscription.follow(session.game))
        session.changed.add(self._check_record)

    def swept(self, cells: Collection[Cell]) -> None:
        self._play("opening" if len(cells) >= _LARGE_OPENING else "open")

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        self._play("flag")

    def shape_moved(self, shape: object) -> None:
        pass

    def shape_locked(self, shape: object, clear: "Clear") -> None:
        self._play("rows" if clear.rows else "lock")

    def failed(self, exploded: Collection[Cell] = ()) -> None:
        self._play("loss")

    def finished(self) -> None:
        self._play("win")

    def _check_record(self) -> None:
        """Only the history knows of a record, and it answers a moment after the end."""
        before, self._outcome = self._outcome, self._session.outcome
        standing = self._outcome and self._outcome.standing
        if self._outcome is not before and standing and standing.is_record:
            self._play("record")
