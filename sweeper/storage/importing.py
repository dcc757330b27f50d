"""Add files and folders to the history. A file that is refused never stops the others."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sweeper.errors import SweeperError
from sweeper.files import file_error
from sweeper.storage import rows
from sweeper.storage.history import History
from sweeper.storage.summary import bring_to_end, summarize_game

if TYPE_CHECKING:
    from sweeper.blocks.game import Blocks
    from sweeper.mines.game import Minesweeper

# Waiting for the disk after each game would take longer than reading it.
_BATCH_GAMES = 50
_BATCH_SECONDS = 1


class Reader(NamedTuple):
    """What importing needs to know of file formats."""

    read: Callable[[Path], "Minesweeper | Blocks"]
    wanted: Callable[[Path], bool]
    """Whether a file in a folder is meant to be read. One that is named always is."""


@dataclass
class Counts:
    """How far an import has come."""

    total: int = 0
    """The files that were found."""
    done: int = 0
    added: int = 0
    present: int = 0
    refused: int = 0
    unplayed: int = 0
    """Bare boards, and saves in which no cell is open: there is no game to add."""
    cancelled: bool = False
    players: Counter[str] = field(default_factory=Counter)
    """The games of other programs, added or present, by player."""


def import_paths(
    history: History,
    paths: Iterable[Path],
    reader: Reader,
    counts: Counts,
    refuse: Callable[[SweeperError], None],
    carry_on: Callable[[], bool],
) -> None:
    """Import, keeping `counts` up to date. They stay true when the history itself raises.

    `carry_on` is asked before each file, which suits a report of progress too. What was read
    before it says no is kept.
    """

    def refused(error: SweeperError) -> None:
        counts.refused += 1
        refuse(error)

    def candidates(complain: Callable[[SweeperError], None]) -> Iterator[Path]:
        for path, named in _walk(paths, complain):
            if counts.cancelled or not carry_on():
                counts.cancelled = True
                return
            # Reading a pipe would wait for ever.
            if named or (not _is_special(path) and reader.wanted(path)):
                yield path

    # Walking twice keeps no list of the files, however many they are.
    paths = list(paths)
    for _path in candidates(lambda error: None):
        counts.total += 1
    batch: list[rows.Entry] = []
    stored_at = time.monotonic()
    for path in candidates(refused):
        try:
            game = reader.read(path)
            if game.state == "ready":
                counts.unplayed += 1
            else:
                bring_to_end(game)
                batch.append(rows.prepare(game.record, summarize_game(game)))
        except SweeperError as error:
            refused(error.at(file=path))
        counts.done += 1
        if len(batch) >= _BATCH_GAMES or time.monotonic() - stored_at > _BATCH_SECONDS:
            _store(history, batch, counts)
            stored_at = time.monotonic()
    _store(history, batch, counts)


def _store(history: History, batch: list[rows.Entry], counts: Counts) -> None:
    added = sum(history.add_all(batch))
    counts.added += added
    counts.present += len(batch) - added
    counts.players.update(e.source.player for e in batch if e.source.origin == "imported")
    batch.clear()


def _walk(
    paths: Iterable[Path], complain: Callable[[SweeperError], None]
) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named rather than found. Linked folders are entered once."""
    seen: set[str] = set()
    for path in paths:
        if not os.path.isdir(path):
            yield path, True
            continue
        waiting = [path]
        while waiting:
            folder = waiting.pop()
            if (real := os.path.realpath(folder)) in seen:
                continue
            seen.add(real)
            try:
                names = sorted(os.listdir(folder))
            except OSError as error:
                complain(file_error(error, folder))
                continue
            inner = []
            for name in names:
                if os.path.isdir(folder / name):
                    inner.append(folder / name)
                else:
                    yield folder / name, False
            waiting += reversed(inner)


def _is_special(path: Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)
