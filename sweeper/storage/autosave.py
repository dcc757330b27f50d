"""Unfinished games, one .sweep file each, kept apart from the database.

A locked or damaged database therefore loses nothing. The window that plays a game holds a lock
beside its file, so a file without a held lock is one that a closed or killed window left behind.
The first player's files are in the folder itself. Each other player has a folder inside it.
"""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from sweeper.errors import FormatError, SweeperError
from sweeper.files import decode, file_error, move, read_bytes, remove, write_atomically
from sweeper.record import MAX_BYTES, Move, Record, end_text, head_text, moves_text, salvage
from sweeper.storage import lock

FOLDER = "unfinished"


class Autosave:
    """The file of one game. Use it from one thread at a time.

    When the game ends: `sync` it with its date, add it to the history, and only then `discard`.
    Wherever a kill falls among those steps, the next launch finds the game and counts it once.
    """

    def __init__(self, home: Path, game: str, player_key: str = "") -> None:
        self._folder = home / FOLDER / player_key
        self._game = game
        self.path = self._fresh_path()
        self._lock: BinaryIO | None = None
        # What the file holds before its tail. An empty head means that it must be written anew.
        self._head = ""
        self._moves: list[Move] = []
        self._tail_at = 0

    def sync(self, record: Record, now: int | None, count: int | None = None) -> None:
        """Save the first `count` moves, followed by a pause at the time `now` unless it is None."""
        head = head_text(Record(record.game, record.header))
        moves = record.moves[:count]
        pause = []
        if now is not None and not (moves and moves[-1].kind in ("pause", "abandon")):
            pause = [Move(max(now, moves[-1].time if moves else 0), "pause")]
        tail = (moves_text(pause) + end_text(len(moves) + len(pause))).encode()
        saved = len(self._moves)
        grown = head == self._head and moves[:saved] == self._moves
        # If this write fails half way, the next one must not build on it.
        self._head = ""
        try:
            if grown and self.path.exists():
                self._append(moves_text(moves[saved:]).encode(), tail)
            else:
                self._rewrite((head + moves_text(moves)).encode(), tail)
        except OSError as error:
            raise file_error(error, self.path) from error
        self._head, self._moves = head, moves

    def take(self, path: Path) -> bool:
        """Make an existing file this game's, unless a window holds it or has just removed it."""
        self.path = path
        if self._hold() and path.exists():
            return True
        self.discard()
        return False

    def discard(self) -> None:
        """Remove the file. A later `sync` starts a new one."""
        self._give_up(lambda: remove(self.path))

    def set_aside(self) -> Path:
        """Keep a file that cannot be played under a name that no launch reads, and return that."""
        kept = self.path.with_suffix(".damaged")
        self._give_up(lambda: move(self.path, kept))
        return kept

    def close(self) -> None:
        """Leave the file for the next launch."""
        if self._lock:
            self._lock.close()
        self._forget()

    def _fresh_path(self) -> Path:
        return self._folder / f"{self._game}-{os.urandom(8).hex()}.sweep"

    def _forget(self) -> None:
        self._lock, self._head, self.path = None, "", self._fresh_path()

    def _hold(self) -> bool:
        self._lock = lock.acquire(self.path.with_suffix(".lock"))
        return self._lock is not None

    def _give_up(self, remove_file: Callable[[], object]) -> None:
        if self._lock:
            try:
                remove_file()
            except OSError as error:
                raise file_error(error, self.path) from error
            lock.remove(self._lock, self.path.with_suffix(".lock"))
        self._forget()

    def _rewrite(self, body: bytes, tail: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if self._lock and not self.path.with_suffix(".lock").exists():
            # Someone emptied the folder under us, and the old lock now guards nothing.
            self._lock.close()
            self._lock = None
        while not (self._lock or self._hold()):
            self.path = self._fresh_path()
        write_atomically(self.path, body + tail)
        self._tail_at = len(body)

    def _append(self, lines: bytes, tail: bytes) -> None:
        with self.path.open("r+b") as file:
            file.seek(self._tail_at)
            file.write(lines + tail)
            file.truncate()
        self._tail_at += len(lines)


def claim(
    home: Path,
    game: str,
    report: Callable[[SweeperError], object] = lambda error: None,
    player_key: str = "",
) -> Iterator[tuple[Autosave, Record]]:
    """Lock and yield, newest first, a player's files of a game that no open window holds.

    This never raises. `report` hears of each file that was set aside or could not be reached.
    """
    for path in _newest_first(home / FOLDER / player_key, game):
        slot = Autosave(home, game, player_key)
        try:
            record = _read_or_set_aside(slot, game, report) if slot.take(path) else None
        except (OSError, SweeperError) as error:
            slot.close()
            report(file_error(error, path) if isinstance(error, OSError) else error)
            continue
        if record is not None:
            yield slot, record


def read_save(path: Path) -> Record:
    """The moves of an autosave up to its first damage."""
    return salvage(decode(read_bytes(path, MAX_BYTES)))


def ended_saves(home: Path) -> Iterator[tuple[Path, str]]:
    """Every player's files that may hold a finished game, each with that player's key.

    The file of a game in play ends with a pause, so its last bytes are enough to leave it out.
    """
    top = home / FOLDER
    with contextlib.suppress(OSError):
        for path in sorted([*top.glob("*.sweep"), *top.glob("*/*.sweep")]):
            key = "" if path.parent == top else path.parent.name
            if (not key or re.fullmatch("[0-9a-f]{16}", key)) and not _ends_with_pause(path):
                yield path, key


def _ends_with_pause(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        file.seek(max(path.stat().st_size - 32, 0))
        return b" pause\nend " in file.read()
    return False


def _read_or_set_aside(
    slot: Autosave, game: str, report: Callable[[SweeperError], object]
) -> Record | None:
    try:
        record = read_save(slot.path)
        if record.game != game:
            raise FormatError("the file holds another game than its name says")
    except FormatError as error:
        report(error.at(file=slot.set_aside()))
        return None
    return record


def _newest_first(folder: Path, game: str) -> list[Path]:
    """The paths of the saves. A lock file without a save counts too, so that it gets removed."""
    changed: dict[Path, int] = {}
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            if path.name.startswith(f"{game}-") and path.suffix in (".sweep", ".lock"):
                save = path.with_suffix(".sweep")
                changed[save] = 0
                with contextlib.suppress(OSError):
                    changed[save] = save.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)
