"""The SQLite file: transactions, migration, and refusals that say what to do.

A file that is damaged, newer or not ours is refused before anything is written to it.
"""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from sweeper.errors import FileError, SweeperError
from sweeper.files import file_error, move, unused_path
from sweeper.storage.history.schema import APPLICATION_ID, MIGRATIONS, Migration

WAIT_SECONDS = 5
_SMALLEST_PAGE = 512
# Checking a file takes time by its size. In a larger one, SQLite checks the pages that it touches.
_CHECKED_BYTES = 16 << 20
# A wrong byte in a name, a text or the file's header gives these, which have no code of their own.
_DAMAGE = ("no such column", "cannot join", "Could not decode", "unsupported file format")


class StorageError(SweeperError):
    """The history could not be read or written."""


class DamagedError(StorageError):
    """Some of the file cannot be read. Other games in it may still be whole."""


class NotWritableError(StorageError):
    """The file is read-only or its disk is full. It can still be read."""


def damaged() -> DamagedError:
    return DamagedError(
        "the history is damaged and was left as it is; rescue its games in the window or with "
        "'sweeper export', or restore it from a backup"
    )


class Database:
    """Opens its file at the first transaction, and creates it at the first that writes."""

    def __init__(self, path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = path
        self._migrations = migrations
        self._connection: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._checked = False

    def close(self) -> None:
        for connection in filter(None, (self._connection, self._copy)):
            connection.close()
        self._connection = self._copy = None

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. Keep it short: writers wait for it."""
        with self._refusing():
            if self._copy:
                yield self._copy
                return
            if self._size():
                db = self._open()
                with db:
                    db.execute("BEGIN")
                    current = self._version(db) == len(self._migrations)
                    if current:
                        yield db
                if current:
                    return
            # The size is asked again, as opening rolls back a creation that was killed.
            if self._size():
                with contextlib.ExitStack() as stack:
                    try:
                        db = stack.enter_context(self.writing())
                    except (NotWritableError, FileError):
                        db = self._migrated_copy()
                    yield db
            else:
                with contextlib.closing(sqlite3.connect(":memory:")) as db:
                    self._migrate(db, 0)
                    yield db

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing."""
        with self._refusing():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self._copy:
                self.close()
            size = self._size()
            db = self._open()
            with db:
                # A plain BEGIN that reads first fails at once beside another writer.
                db.execute("BEGIN IMMEDIATE")
                version = self._version(db)
                if not self._checked and size <= _CHECKED_BYTES:
                    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise damaged()
                    self._checked = True
                if version < len(self._migrations):
                    with self._backup(version) if version else contextlib.nullcontext():
                        self._migrate(db, version)
                yield db

    def _size(self) -> int:
        try:
            size = self.path.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            return 0
        if self.path.is_dir():
            raise IsADirectoryError
        if 0 < size < _SMALLEST_PAGE:
            # SQLite would take a file of one byte for an empty one, and write over it.
            raise damaged()
        return size

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(
                self.path, timeout=WAIT_SECONDS, isolation_level=None
            )
        return self._connection

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        if version > len(self._migrations):
            raise StorageError(
                "a newer Sweeper wrote this history, in version {found}, and this one reads up to "
                "{known}; it was left as it is, so update Sweeper to use it",
                found=version,
                known=len(self._migrations),
            )
        ours = owner == APPLICATION_ID and version > 0
        if not ours and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise StorageError(
                "this database is not a history of Sweeper and was left as it is; "
                "move it away to start a new one"
            )
        return version

    def _migrate(self, db: sqlite3.Connection, version: int) -> None:
        for migration in self._migrations[version:]:
            migration(db)
        db.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _migrated_copy(self) -> sqlite3.Connection:
        """Lets an older history be read when it cannot be written, such as a backup on a disc."""
        # An empty name gives a temporary database, which SQLite deletes when it is closed.
        copy = sqlite3.connect("", isolation_level=None)
        try:
            self._open().backup(copy)
            self._migrate(copy, self._version(copy))
        except BaseException:
            copy.close()
            raise
        self._copy = copy
        return copy

    @contextlib.contextmanager
    def _backup(self, version: int) -> Iterator[None]:
        """Copy the file as it is before a migration. No earlier copy is written over."""
        copy = unused_path(self.path.with_stem(f"{self.path.stem}-v{version}-backup"))
        draft = copy.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        try:
            # SQLite cannot copy from a connection that is writing, so a second one reads.
            # The first holds the lock, which keeps other writers out meanwhile.
            with (
                contextlib.closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS)) as source,
                contextlib.closing(sqlite3.connect(draft)) as target,
            ):
                source.backup(target)
            move(draft, copy)
            yield
        except BaseException:
            # The migration is rolled back, so each new try would only add another equal copy.
            draft.unlink(missing_ok=True)
            copy.unlink(missing_ok=True)
            raise

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            raise error.at(file=self.path) from None
        except sqlite3.Error as error:
            raise _refusal(error).at(file=self.path) from error
        except UnicodeDecodeError as error:
            # SQLite quotes a damaged schema in its message, which Python then cannot decode.
            raise damaged().at(file=self.path) from error
        except OSError as error:
            raise file_error(error, self.path) from error


def _refusal(error: sqlite3.Error) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StorageError("another program has locked the history; close it and try again")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN):
        return NotWritableError(
            "the history or its folder is read-only or may not be opened; "
            "allow access, or set SWEEPER_HOME to another folder"
        )
    if code == sqlite3.SQLITE_FULL:
        return NotWritableError("the disk is full, so the history is unchanged; free some space")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith(_DAMAGE):
        return damaged()
    if code == sqlite3.SQLITE_IOERR:
        return StorageError(
            "the disk could not be read or written, so the history is unchanged; "
            "check that it is connected and not full"
        )
    return StorageError(
        "the history cannot be used and was left as it is; SQLite reports: {cause}", cause=error
    )
