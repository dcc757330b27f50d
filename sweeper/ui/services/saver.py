"""Autosaves the game in play, and stores the games that have ended.

A game is in an autosave file until the history has it. Saving and storing have a thread each,
so that neither a slow disk nor a locked database holds up the window or the next autosave.
"""

import threading
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.listeners import Subscribers
from sweeper.record import Move, Record
from sweeper.storage.autosave import Autosave, claim
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker

if TYPE_CHECKING:
    from sweeper.blocks.game import Blocks
    from sweeper.mines.game import Minesweeper
    from sweeper.storage.bests import Standing
    from sweeper.storage.summary import Summary

Game = TypeVar("Game", "Minesweeper", "Blocks")

AUTOSAVE_MS = 400
_WAIT_AT_CLOSE = 3


class Outcome(NamedTuple):
    """What storing a game found out about it."""

    summary: "Summary"
    place: int | None = None
    standing: "Standing | None" = None
    problem: SweeperError | None = None
    """Why the history did not take the game."""


class _Kept(NamedTuple):
    game: "Minesweeper | Blocks"
    autosave: Autosave
    clock: Callable[[], int]
    stored: Callable[[Outcome], object] | None = None


class GameSaver:
    """Holds at most one unfinished game of each kind, `mines` and `blocks`."""

    def __init__(
        self, root: tk.Tk, home: Path, disk: Worker, warn: Callable[[str], object]
    ) -> None:
        self.stored: Subscribers[Callable[[], object]] = Subscribers()
        """Called whenever the history has changed."""
        self.writer = Worker(root, self._not_saved)
        self._root = root
        self._home = home
        self._disk = disk
        self._warn = warn
        self._kept: dict[str, _Kept] = {}
        self._saved: dict[str, tuple[int, int]] = {}
        self._ended: list[_Kept] = []
        """Games that wait to be stored: for the paint, or because the history refused them."""
        self._told_not_saved = False
        self._timer = Timer(root, self._autosave)
        self._after_paint = Timer(root, self._paint_and_store)

    def resume(self, name: str, load: Callable[[Record], Game]) -> Game | None:
        """The unfinished game of this window, or else the newest that a closed one left behind."""
        if name in self._kept:
            return cast(Game, self._kept[name].game)
        for autosave, record in claim(self._home, name, self._not_resumed):
            try:
                game = load(record)
            except SweeperError as error:
                self._not_resumed(error.at(file=autosave.set_aside()))
                continue
            kept = _Kept(game, autosave, partial(int, game.now))
            if game.over:
                self._store(kept)
            elif name in self._kept:
                autosave.close()
            else:
                self._kept[name] = kept
        return cast(Game, self._kept[name].game) if name in self._kept else None

    def keep(self, game: "Minesweeper | Blocks", clock: Callable[[], int]) -> None:
        """Autosave a game from now on, in place of one that did not `finish`."""
        name = game.record.game
        before = self._kept.get(name)
        autosave = before.autosave if before else Autosave(self._home, name)
        self._kept[name] = _Kept(game, autosave, clock)
        self._saved.pop(name, None)
        self.changed()

    def changed(self) -> None:
        """Call when a kept game made a move. While its clock runs, saving goes on by itself."""
        self._timer.within(AUTOSAVE_MS)

    def finish(
        self, game: "Minesweeper | Blocks", stored: Callable[[Outcome], object] | None = None
    ) -> None:
        """Store the kept game, which is now won, lost or abandoned."""
        game.record.header["date"] = _now()
        self._ended.append(self._kept.pop(game.record.game)._replace(stored=stored))
        self._after_paint.when_idle()

    def history_changed(self) -> None:
        self.stored.tell(lambda callback: callback())

    def saved_record(self, name: str) -> Record | None:
        """The unfinished game as a save: a copy that ends with a pause at the present time."""
        if name not in self._kept:
            return None
        kept = self._kept[name]
        game = kept.game
        _date(game.record)
        pause = [] if game.paused else [Move(max(kept.clock(), game.now), "pause")]
        return Record(name, game.record.header, [*game.record.moves, *pause])

    def close(self) -> None:
        for kept in self._kept.values():
            self._sync(kept)
            self.writer.submit(kept.autosave.close)
        self._kept.clear()
        ended = self._store_ended()
        self.writer.wait(_WAIT_AT_CLOSE)
        # Whatever the database has not taken by then is in a file, for the next launch.
        for kept in ended:
            self._disk.submit(kept.autosave.close)
        self._disk.wait(_WAIT_AT_CLOSE)

    def _autosave(self) -> None:
        self.writer.deliver()
        if self.writer.pending:
            self.changed()
            return
        for name, kept in self._kept.items():
            state = (len(kept.game.record.moves), kept.clock())
            if state != self._saved.get(name):
                self._saved[name] = state
                self._sync(kept)
                self.changed()

    def _sync(self, kept: _Kept) -> None:
        record = kept.game.record
        _date(record)
        now = None if kept.game.over else kept.clock()
        self.writer.submit(partial(kept.autosave.sync, record, now, len(record.moves)))

    def _paint_and_store(self) -> None:
        # A busy thread slows every call to Tk, so the player sees the end before one starts.
        self._root.update_idletasks()
        self._store_ended()

    def _store_ended(self) -> list[_Kept]:
        ended, self._ended = self._ended, []
        for kept in ended:
            self._store(kept)
        return ended

    def _store(self, kept: _Kept) -> None:
        self._sync(kept)
        in_file = threading.Event()
        self.writer.submit(in_file.set)
        self._disk.submit(partial(_add, self._home, kept, in_file), partial(self._added, kept))

    def _added(self, kept: _Kept, outcome: Outcome) -> None:
        if kept.stored:
            kept.stored(outcome)
        if outcome.problem:
            self._ended.append(kept)
            cause = explain(outcome.problem)
            self._warn(_("The game will be added to the history later. {cause}", cause=cause))
        else:
            self.history_changed()

    def _not_saved(self, error: SweeperError) -> None:
        if not self._told_not_saved:
            self._told_not_saved = True
            self._warn(_("Games cannot be saved just now. {cause}", cause=explain(error)))

    def _not_resumed(self, error: SweeperError) -> None:
        self._warn(_("An unfinished game could not be resumed. {cause}", cause=explain(error)))


def _add(home: Path, kept: _Kept, in_file: threading.Event) -> Outcome:
    """The job that stores a game. Its file is written first, and removed last."""
    from sweeper.storage.bests import standing
    from sweeper.storage.history import History
    from sweeper.storage.summary import summarize_game

    summary = summarize_game(kept.game)
    in_file.wait()
    try:
        with History(home) as history:
            added = history.add(kept.game.record, summary)
            kept.autosave.discard()
            return Outcome(summary, added.place, standing(history, added.id))
    except SweeperError as problem:
        return Outcome(summary, problem=problem)


def _date(record: Record) -> None:
    """A game gets its date when it is first saved, so that the launch need not load datetime."""
    if "date" not in record.header:
        record.header["date"] = _now()


def _now() -> str:
    from datetime import datetime

    return datetime.now().astimezone().isoformat(timespec="milliseconds")
