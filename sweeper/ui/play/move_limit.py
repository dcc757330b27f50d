"""Ending a game in the window before it has more moves than a Record can hold."""

import tkinter as tk
from collections.abc import Callable

from sweeper.i18n import _
from sweeper.record import MAX_MOVES, Record
from sweeper.ui.kit.timers import Timer
from sweeper.ui.services.notices import Notices

# A listener may not end a game, so that waits until the window is idle. This leaves room for the
# moves that come in the meantime.
_SPARE_MOVES = 1000


class MoveLimit:
    def __init__(self, owner: tk.Misc, notices: Notices, new_game: Callable[[], object]) -> None:
        self._notices = notices
        self._new_game = new_game
        self._timer = Timer(owner, self._end_game)

    def check(self, record: Record, over: bool) -> None:
        """Call this when a game is taken up, and after each of its moves."""
        if over or len(record.moves) < MAX_MOVES - _SPARE_MOVES:
            self._timer.cancel()
        else:
            self._timer.when_idle()

    def _end_game(self) -> None:
        self._new_game()
        self._notices.warn(
            _("The last game was ended, because a game can hold only {n:,} moves.", n=MAX_MOVES)
        )
