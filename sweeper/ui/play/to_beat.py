"""What the history says about the level in hand. It is read after the first paint."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sweeper.errors import SweeperError
from sweeper.game import Category
from sweeper.mines.replay import Pace, pace_of
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import Player
from sweeper.ui.kit import LatestOnly, Timer, when_destroyed
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.storage.history.challenges import DailyResults
    from sweeper.storage.history.rankings import Rival

    _Answer = tuple[int, bool, int | None, Pace | None, Rival | None, DailyResults]

# Loading SQLite on the worker would slow the thread that is still painting the window.
_AFTER_PAINT_MS = 60
_WATCH_MS = 2000


class ToBeat:
    def __init__(
        self, owner: tk.Misc, services: Services, category: Category, changed: Callable[[], object]
    ) -> None:
        """The first reading waits until some of `owner` is on the screen."""
        self.known = False
        """This is False until the history has answered, and while it cannot be read."""
        self.value: int | None = None
        """This is in milliseconds, points or rows, or None if the player has no ranked game."""
        self.pace: Pace | None = None
        """The best game's pace is read only if the player has asked for the pace line."""
        self.rival: Rival | None = None
        self.todays_goes: DailyResults = {}
        self._services, self._category, self._changed = services, category, changed
        self._with_pace = services.settings.pace_line
        self._question = LatestOnly(services.disk, owner)
        self._stamp: int | None = None
        """This is the modification time that the history had when it was last read."""
        self._watch = Timer(owner, self._look_for_changes)
        owner.bind("<Expose>", lambda _event: self._watch.within(_AFTER_PAINT_MS), add=True)
        when_destroyed(owner, services.saver.stored.add(self.read))
        when_destroyed(owner, services.settings.changed.add(self._settings_changed))

    def follow(self, category: Category) -> None:
        if category != self._category:
            self._category, self.known = category, False
            self.value = self.pace = self.rival = None
            self.read()

    def read(self) -> None:
        home, player = self._services.home, self._services.player.current
        job = partial(_read, home, self._category, player, self._with_pace)
        self._question.ask(job, self._answered)

    def _look_for_changes(self) -> None:
        """Another window or a command may write to the history. Then all our windows look again."""
        self._watch.start(_WATCH_MS)
        if self._stamp is None:
            self.read()
        elif not self._services.disk.pending and self._stamp != _stamp(self._services.home):
            self._services.saver.history_changed()

    def _settings_changed(self) -> None:
        if self._services.settings.pace_line != self._with_pace:
            self._with_pace = not self._with_pace
            self.read()

    def _answered(self, answer: "_Answer") -> None:
        self._stamp, self.known, self.value, self.pace, self.rival, self.todays_goes = answer
        self._changed()


def _read(home: Path, category: Category, player: Player, with_pace: bool) -> "_Answer":
    from sweeper.storage.history import History
    from sweeper.storage.history.challenges import daily_results
    from sweeper.storage.history.rankings import best_record, rival, to_beat

    stamp = _stamp(home)
    try:
        with History(home) as history:
            best = to_beat(history, category, player)
            other = rival(history, category, player)
            today = daily_results(history, date.today().isoformat())
            has_pace = with_pace and category.game == "mines"
            record = best_record(history, category, player) if has_pace else None
        return stamp, True, best, pace_of(record) if record else None, other, today
    except SweeperError:
        # The player hears of a history that cannot be used when a game is to go into it.
        return stamp, False, None, None, None, {}


def _stamp(home: Path) -> int:
    with contextlib.suppress(OSError):
        return (home / HISTORY_FILE).stat().st_mtime_ns
    return 0
