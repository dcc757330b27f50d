"""The games that the history does not have yet, as one .sweep file each.

They lie apart from the database, so a locked or damaged one loses nothing. Each open window keeps
its files in a numbered folder, on which it holds a lock that the system drops when the process
ends. The files of closed windows are moved up into `unfinished`, and a window takes one by moving
it into its own folder.
"""

import contextlib
import itertools
import os
import re
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sweeper.engines import game_from_record
from sweeper.errors import FormatError, RuleError, SweeperError
from sweeper.files import as_file_error, decode, move, read_bytes, remove, write_atomically
from sweeper.game import Game
from sweeper.record import MAX_BYTES, Move, Record, end_text, head_text, moves_text, salvage
from sweeper.storage.paths import lock
from sweeper.storage.players import FIRST, Player, player_of

_FOLDER = "unfinished"

_Report = Callable[[SweeperError], object]


class Slot(NamedTuple):
    """A place for one unfinished game. It is part of the name of the game's file."""

    player_key: str
    game: str
    left: bool = False
    """Whether the player has left this game for a new one, and may still take that back."""

    def __str__(self) -> str:
        return f"{self.game}{'-left' if self.left else ''}.{self.player_key}"


class Snapshot(NamedTuple):
    """What to save of a game that goes on meanwhile."""

    slot: Slot
    header: dict[str, str]
    move_count: int
    now: int | None
    """The time of the pause that ends the file. A game that is paused or over needs none."""


class SaveFile:
    """The file of one game, whose moves only ever grow.

    The thread that plays takes the snapshots, and one other thread at a time may save them.
    """

    def __init__(self, folder: "SaveFolder", game: Game, path: Path | None = None) -> None:
        """`path` is a file that holds the game already."""
        self.game = game
        self.slot = Slot(player_of(game.record).key, game.record.game)
        self.clock: Callable[[], int] = lambda: 0
        self.move_count = len(game.record.moves) if path else None
        """How many moves the file holds, if there is a file."""
        self.saved: Snapshot | None = None
        self._folder = folder
        self._path = path
        self._id = os.urandom(8).hex()
        self._tail_at = 0
        self._is_deleted = False

    def snapshot(self) -> Snapshot:
        game = self.game
        now = None if game.over or game.paused else max(self.clock(), game.now)
        return Snapshot(self.slot, dict(game.record.header), len(game.record.moves), now)

    def record(self) -> Record:
        """A copy of the game as the file would hold it now."""
        slot, header, _count, now = self.snapshot()
        return Record(slot.game, header, [*self.game.record.moves, *_pause(now)])

    def save(self, snapshot: Snapshot) -> None:
        """Append the new moves, or replace the file in one step if its header has changed."""
        if self._is_deleted:
            return
        slot, header, count, now = snapshot
        moves, pause = self.game.record.moves, _pause(now)
        # The next moves will overwrite the tail.
        tail = (moves_text(pause) + end_text(count + len(pause))).encode()
        with as_file_error(self._folder.top):
            path = self._move_to(slot)
            if self.saved and self.saved.header == header:
                lines = moves_text(moves[self.saved.move_count : count]).encode()
                with path.open("r+b") as file:
                    file.seek(self._tail_at)
                    file.write(lines + tail)
                    file.truncate()
                self._tail_at += len(lines)
            else:
                lines = (head_text(Record(slot.game, header)) + moves_text(moves[:count])).encode()
                write_atomically(path, lines + tail)
                self._tail_at = len(lines)
        self.saved, self.move_count = snapshot, count

    def delete(self) -> None:
        """Remove the file for good. A save that is still queued does not bring it back."""
        self._is_deleted = True
        if self._path:
            with as_file_error(self._path):
                remove(self._path)

    def give_back(self) -> None:
        """Leave the file for another window."""
        if self._path:
            with contextlib.suppress(OSError):
                move(self._path, self._folder.top / self._path.name)

    def _move_to(self, slot: Slot) -> Path:
        if not (self._path and os.path.exists(self._path)):
            self._path = self.saved = self.move_count = None
        path = self._folder.own() / f"{slot}.{self._id}.sweep"
        if self._path and self._path != path:
            move(self._path, path)
        self._path = path
        return path


class SaveFolder:
    """One window's folder. Nothing is created until the window has a file to put in it."""

    def __init__(self, home: Path) -> None:
        self.top = home / _FOLDER
        self._path = self.top
        self._lock: BinaryIO | None = None
        self._threads = threading.RLock()

    def own(self) -> Path:
        """The folder, locked. It is made again if somebody has deleted it."""
        with self._threads:
            if self._lock and not os.path.exists(self._lock.name):
                self.close()
            numbers = itertools.count(1)
            while not self._lock:
                self._path = self.top / f"window-{next(numbers)}"
                self._path.mkdir(parents=True, exist_ok=True)
                self._lock = _lock_and_empty(self._path)
            return self._path

    def close(self) -> None:
        """Leave the files for the next launch."""
        if self._lock:
            self._lock.close()
        self._lock = None

    def take(self, slot: Slot, report: _Report) -> Iterator[SaveFile]:
        """Take over the games that closed windows left in a slot, newest first."""
        return self._take(lambda path: path.name.startswith(f"{slot}."), report)

    def take_finished(self, report: _Report) -> Iterator[SaveFile]:
        """Take over the finished games that closed windows left, whoever played them."""
        for file in self._take(_may_be_finished, report):
            if file.game.over:
                yield file
            else:
                file.give_back()

    def delete_games_of(self, player: Player) -> None:
        """Delete the games of a player that no open window holds."""
        with as_file_error(self.top):
            for path in self._unowned():
                if f".{player.key}." in path.name:
                    remove(path)

    def _take(self, wanted: Callable[[Path], bool], report: _Report) -> Iterator[SaveFile]:
        """`report` hears of each file that cannot be reached or played."""
        try:
            paths = list(filter(wanted, self._unowned()))
        except SweeperError as error:
            report(error)
            return
        for path in paths:
            try:
                with as_file_error(path), contextlib.suppress(FileNotFoundError):
                    # The file is gone if another window has been quicker.
                    move(path, taken := self.own() / path.name)
                    yield SaveFile(self, _read_or_set_aside(taken, path), taken)
            except SweeperError as error:
                report(error)

    def _unowned(self) -> list[Path]:
        """The files that no open window holds, newest first."""
        with self._threads, as_file_error(self.top):
            _convert_old_files(self.top)
            for folder in self.top.glob("window-*/"):
                is_own = self._lock and folder == self._path
                if not is_own and (held := _lock_and_empty(folder)):
                    held.close()
            return sorted(self.top.glob("*.sweep"), key=_changed_at, reverse=True)


def waiting_games(home: Path) -> Iterator[Game]:
    """The finished games in every window's files. No file is locked or changed."""
    for path in filter(_may_be_finished, sorted((home / _FOLDER).rglob("*.sweep"))):
        # A window reports a file that cannot be read when it takes that file over.
        with contextlib.suppress(SweeperError):
            if (game := _read(path)).over:
                yield game


def _pause(now: int | None) -> list[Move]:
    return [] if now is None else [Move(now, "pause")]


def _read(path: Path) -> Game:
    """The game up to the first damage in its file."""
    return game_from_record(salvage(decode(read_bytes(path, MAX_BYTES))))


def _read_or_set_aside(path: Path, original: Path) -> Game:
    """A file that cannot be played is kept under a name that no launch reads."""
    try:
        game = _read(path)
        if not path.name.startswith(game.record.game):
            raise FormatError("the file holds another game than its name says")
    except (FormatError, RuleError) as error:
        move(path, aside := original.with_suffix(".damaged"))
        raise error.at(file=aside) from None
    return game


def _may_be_finished(path: Path) -> bool:
    """The file of a game in play ends with a pause, so its last bytes are enough to tell."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        file.seek(max(path.stat().st_size - 32, 0))
        return b" pause\nend " not in file.read()
    return False


def _changed_at(path: Path) -> int:
    with contextlib.suppress(FileNotFoundError):
        return path.stat().st_mtime_ns
    return 0


def _lock_and_empty(folder: Path) -> BinaryIO | None:
    """Lock a folder unless a window holds it, and move up the files of its last window."""
    if held := lock(folder / "lock"):
        with contextlib.ExitStack() as on_failure:
            on_failure.enter_context(held)
            for path in folder.glob("*.sweep"):
                move(path, folder.parent / path.name)
            for draft in folder.glob(".*.tmp"):
                remove(draft)
            on_failure.pop_all()
    return held


def _convert_old_files(top: Path) -> None:
    """Earlier versions had a lock beside each file, and a folder for each player but the first."""
    for folder in [top, *top.glob("[0-9a-f]" * 16)]:
        key = FIRST.key if folder == top else folder.name
        # Another window may be converting the same files.
        with contextlib.suppress(FileNotFoundError):
            for path in folder.glob("*-*.*"):
                if old := re.fullmatch(r"(mines|blocks)-(\w+\.(sweep|damaged))", path.name):
                    move(path, top / f"{old[1]}.{key}.{old[2]}")
                elif path.suffix == ".lock":
                    remove(path)
        if folder != top:
            with contextlib.suppress(OSError):
                folder.rmdir()
