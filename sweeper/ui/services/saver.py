"""Keeps games from being lost: autosaves the one in play, and stores those that have ended.

A game is in an autosave file until the history has it. Saving and storing have a thread each,
so that neither a slow disk nor a locked database holds up the window or the next autosave.
"""

import threading
import tkinter as tk
from collections.abc import Callable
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
    from sweeper.storage.history import Added, Standing
    from sweeper.storage.summary import Summary

Game = TypeVar("Game", "Minesweeper", "Blocks")

AUTOSAVE_MS = 400
_WAIT_AT_CLOSE = 3


class _Kept(NamedTuple):
    game: "Minesweeper | Blocks"
    autosave: Autosave
    clock: Callable[[], int]


class Keeper:
    """Holds at most one unfinished game of each kind, `mines` and `blocks`."""

    def __init__(
        self, root: tk.Tk, home: Path, disk: Worker, notify: Callable[[str], object]
    ) -> None:
        self.stored: Subscribers[Callable[[], object]] = Subscribers()
        """Called whenever the history has changed."""
        self.saver = Worker(root, self._not_saved)
        self._home = home
        self._disk = disk
        self._notify = notify
        self._kept: dict[str, _Kept] = {}
        self._saved: dict[str, tuple[int, int]] = {}
        self._refused: list[tuple[_Kept, list[Summary]]] = []
        self._told_not_saved = False
        self._timer = Timer(root, self._autosave)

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
            kept = _Kept(game, autosave, _stopped_at(game.now))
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
        self,
        game: "Minesweeper | Blocks",
        measured: "Callable[[Summary], object] | None" = None,
        placed: "Callable[[Added, Standing], object] | None" = None,
    ) -> None:
        """Store the kept game, which is now won, lost or abandoned."""
        kept = self._kept.pop(game.record.game)
        game.record.header["date"] = _now()
        self._store(kept, measured, placed)
        self._try_again()

    def history_changed(self) -> None:
        self.stored.tell(lambda callback: callback())

    def saved_record(self, name: str) -> Record | None:
        """The unfinished game as a save: a copy that ends with a pause at the present time."""
        if name not in self._kept:
            return None
        game, _autosave, clock = self._kept[name]
        _date(game.record)
        pause = [] if game.paused else [Move(max(clock(), game.now), "pause")]
        return Record(name, game.record.header, [*game.record.moves, *pause])

    def close(self) -> None:
        for kept in self._kept.values():
            self._sync(kept)
            self.saver.submit(kept.autosave.close)
        self._kept.clear()
        refused = self._try_again()
        self.saver.wait(_WAIT_AT_CLOSE)
        # Whatever the database has not taken by then is in a file, for the next launch.
        for kept in refused:
            self._disk.submit(kept.autosave.close)
        self._disk.wait(_WAIT_AT_CLOSE)

    def _try_again(self) -> list[_Kept]:
        """Offer the history the games that it refused. A full disk may have refused their files."""
        refused, self._refused = self._refused, []
        for kept, summaries in refused:
            self._to_file(kept)
            self._add(kept, summaries, None)
        return [kept for kept, _summaries in refused]

    def _to_file(self, kept: _Kept) -> None:
        """Save a game that has ended. What the disk worker is given after this waits for it."""
        self._sync(kept)
        in_file = threading.Event()
        self.saver.submit(in_file.set)
        self._disk.submit(in_file.wait)

    def _autosave(self) -> None:
        self.saver.deliver()
        if self.saver.pending:
            self.changed()
            return
        for name, kept in self._kept.items():
            state = (len(kept.game.record.moves), kept.clock())
            if state != self._saved.get(name):
                self._saved[name] = state
                self._sync(kept)
                self.changed()

    def _sync(self, kept: _Kept) -> None:
        game, autosave, clock = kept
        _date(game.record)
        now, count = None if game.over else clock(), len(game.record.moves)
        self.saver.submit(lambda: autosave.sync(game.record, now, count))

    def _store(
        self,
        kept: _Kept,
        measured: "Callable[[Summary], object] | None" = None,
        placed: "Callable[[Added, Standing], object] | None" = None,
    ) -> None:
        self._to_file(kept)
        summaries: list[Summary] = []

        def measure() -> "Summary":
            from sweeper.storage.summary import summarize_game

            summaries.append(summarize_game(kept.game))
            return summaries[0]

        self._disk.submit(measure, measured)
        self._add(kept, summaries, placed)

    def _add(
        self,
        kept: _Kept,
        summaries: "list[Summary]",
        placed: "Callable[[Added, Standing], object] | None",
    ) -> None:
        """The summary comes in a list, which the job before this one fills."""

        def add() -> "tuple[Added, Standing]":
            from sweeper.storage.history import History

            with History(self._home) as history:
                added = history.add(kept.game.record, summaries[0])
                kept.autosave.discard()
                return added, history.standing(summaries[0].subject)

        def done(answer: "tuple[Added, Standing]") -> None:
            if placed:
                placed(*answer)
            self.history_changed()

        def failed(error: SweeperError) -> None:
            self._refused.append((kept, summaries))
            text = _("The game will be added to the history later. {cause}", cause=explain(error))
            self._notify(text)

        self._disk.submit(add, done, failed)

    def _not_saved(self, error: SweeperError) -> None:
        if not self._told_not_saved:
            self._told_not_saved = True
            self._notify(_("Games cannot be saved just now. {cause}", cause=explain(error)))

    def _not_resumed(self, error: SweeperError) -> None:
        self._notify(_("An unfinished game could not be resumed. {cause}", cause=explain(error)))


def _stopped_at(time: int) -> Callable[[], int]:
    return lambda: time


def _date(record: Record) -> None:
    """A game gets its date when it is first saved, so that the launch need not load datetime."""
    if "date" not in record.header:
        record.header["date"] = _now()


def _now() -> str:
    from datetime import datetime

    return datetime.now().astimezone().isoformat(timespec="milliseconds")
