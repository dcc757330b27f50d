"""Adds files, folders and archives to the history. A refused file never stops the others."""

import contextlib
import copy
import re
import shutil
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.formats.finding import Found, find_files
from sweeper.formats.reading import TRAINING, parse_game
from sweeper.game import Category, State
from sweeper.parallel import map_in_order
from sweeper.storage.history import DamagedError, History, Report, backup, rows, training
from sweeper.storage.paths import EARLIER
from sweeper.storage.players import FIRST, Player
from sweeper.storage.transfer.exports import EXPORTED_NAME, export_all

# Games are stored in batches, as waiting for the disk after each would take longer than reading it.
_BATCH_SECONDS = 1
# The ending of a name such as `log.2021` says nothing about its kind.
_EXTENSION = re.compile(r"\.[0-9]?[a-z][a-z0-9]{0,7}")


@dataclass
class Counts:
    """How far an import has come."""

    total: int = 0
    """The files that are to be read."""
    done: int = 0
    added: int = 0
    present: int = 0
    refused: int = 0
    unplayed: int = 0
    """Bare boards, and saves in which no cell is open, hold no game to add."""
    cancelled: bool = False
    players: Counter[str] = field(default_factory=Counter)
    """The games of other programs, added or present, by player."""
    levels: Counter[Category] = field(default_factory=Counter)
    """All the games, added or present, by level."""
    skipped: Counter[str] = field(default_factory=Counter)
    """The files that were passed over, by extension. Those without one count under ''."""
    training: int = 0
    """The results of drills and retried mistakes that were added."""


_Result = rows.Entry | training.Training | SweeperError | None
"""None stands for a board without a game."""
_File = tuple[Path, bytes | SweeperError]


class Importer:
    """One import. `counts` may be read at any time, and stay true if the history itself raises."""

    def __init__(
        self,
        refuse: Callable[[SweeperError], object],
        carry_on: Callable[[], bool] = lambda: True,
        ask_whose: Callable[[], Player | None] = lambda: FIRST,
    ) -> None:
        """`carry_on` is asked before each file. What was read before it says no is kept.

        `ask_whose` is asked once, at the first new game that names nobody. None cancels.
        """
        self.counts = Counts()
        self._refuse = refuse
        self._carry_on = carry_on
        self._ask_whose = cache(ask_whose)
        self._nameless: Player | None = None
        self._met_export = False

    def run(self, history: History, paths: Collection[Path], current: Player = FIRST) -> None:
        """`current` is the player whose turn it is on this computer."""
        counts, was_new = self.counts, history.players() == [FIRST]
        # Searching twice keeps no list of the files, however many they are.
        for _path, read in self._find(paths):
            counts.total += read is not None
        results = map_in_order(_prepare, self._files(paths), counts.total)
        with contextlib.closing(results):
            self._store_all(history, results)
        if counts.added or counts.training:
            # Only a whole export is taken for the player's own. Other games are a friend's, and so
            # are those that the player has just said are somebody else's.
            one_file = len(paths) == counts.total == 1 and not any(map(Path.is_dir, paths))
            if was_new and self._met_export and not one_file and self._nameless in (None, current):
                with history.writing():
                    history.replace_unused_first(current)
            backup.refresh(history.home)

    def _find(self, paths: Collection[Path]) -> Iterator[Found]:
        for found in find_files(paths):
            self.counts.cancelled |= not self._carry_on()
            if self.counts.cancelled:
                return
            yield found

    def _files(self, paths: Collection[Path]) -> Iterator[_File]:
        for path, read in self._find(paths):
            if read is None:
                # The ._game.avf that macOS leaves beside game.avf is no replay that was left out.
                kind = "" if path.name.startswith("._") else path.suffix.lower()
                self.counts.skipped[kind if _EXTENSION.fullmatch(kind) else ""] += 1
                continue
            self._met_export |= path.match(EXPORTED_NAME)
            try:
                yield path, read()
            except SweeperError as error:
                yield path, error

    def _store_all(self, history: History, results: Iterator[_Result]) -> None:
        counts, batch, stored_at = self.counts, [], time.monotonic()
        for result in results:
            counts.done += 1
            if result is None:
                counts.unplayed += 1
            elif isinstance(result, SweeperError):
                counts.refused += 1
                self._refuse(result)
            elif isinstance(result, rows.Entry):
                batch.append(result)
            elif nameless := self._owner_of_nameless() if result.claim == FIRST else FIRST:
                counts.training += training.add_all(history, result, nameless)
            if time.monotonic() - stored_at > _BATCH_SECONDS:
                self._store(history, batch)
                batch, stored_at = [], time.monotonic()
        self._store(history, batch)

    def _store(self, history: History, batch: list[rows.Entry]) -> None:
        unclaimed = (entry for entry in batch if entry.nameless and not history.has(entry.digest))
        if any(unclaimed) and not self._owner_of_nameless():
            batch = [entry for entry in batch if not entry.nameless]
        added = sum(history.add_all(batch, self._nameless or FIRST))
        self.counts.added += added
        self.counts.present += len(batch) - added
        self.counts.levels.update(entry.summary.category for entry in batch)
        self.counts.players.update(e.source.player for e in batch if e.source.origin == "imported")

    def _owner_of_nameless(self) -> Player | None:
        self._nameless = self._ask_whose()
        self.counts.cancelled |= self._nameless is None
        return self._nameless


def upgrade(home: Path, progress: Report) -> None:
    """Migrate the history, and import those that other Pythons have left.

    If this is stopped or killed, nothing is lost, and the next call starts again.
    """
    with History(home) as history:
        history.progress = progress
        # The first transaction that writes runs the migrations.
        with history.writing():
            pass
        for earlier in sorted(home.glob(f"{EARLIER}/*")):
            # The original of a history that cannot be read is still in the other Python's folder.
            with contextlib.suppress(DamagedError), backup.scratch_folder(home) as scratch:
                export_all(earlier, scratch, progress=progress)
                Importer(lambda _error: None).run(history, [scratch])
    shutil.rmtree(home / EARLIER, ignore_errors=True)


def _prepare(file: _File) -> _Result:
    """Do the slow work on one file, in any process."""
    path, contents = file
    try:
        if isinstance(contents, SweeperError):
            raise contents
        if path.suffix.lower() == TRAINING:
            return training.parse(contents)
        game = parse_game(contents, path.suffix.lower())
        if game.state == State.READY:
            return None
        rows.bring_to_end(game)
        return rows.prepare(game.record, rows.summarize_game(game))
    except SweeperError as error:
        # The copy has no traceback, which would keep the whole file in memory.
        return copy.deepcopy(error).at(file=path)
