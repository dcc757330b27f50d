"""Opens the SQLite file, migrates it, and turns its errors into refusals that say what to do.

A file that is damaged, newer or not ours is refused before anything is written to it.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar

from sweeper.errors import FileError, SweeperError
from sweeper.files import file_error, move, unused_path
from sweeper.storage.history.schema import APPLICATION_ID, MIGRATIONS, Report

T = TypeVar("T")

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
        "'sweeper export'"
    )


def unreported(_done: int, _total: int) -> None:
    """This is the `Report` for work that nobody watches."""


class Database:
    """It opens its file at the first transaction, and creates it at the first that writes."""

    def __init__(self, path: Path, wait: float | None = None) -> None:
        """`wait` is the number of seconds for which it waits for a lock."""
        self.path = path
        self.progress: Report = unreported
        """A migration calls this to report its progress."""
        self._wait = WAIT_SECONDS if wait is None else wait
        self._connection: sqlite3.Connection | None = None
        self._copies: dict[int, sqlite3.Connection] = {}
        """Each is a migrated copy of the file, under the version that the file had."""
        self._checked = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for connection in filter(None, (self._connection, *self._copies.values())):
            connection.close()
        self._connection, self._copies = None, {}

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A transaction that sees one state of the file. Keep it short, as writers wait."""
        if self._connection and self._connection.in_transaction:
            yield self._connection
            return
        with self._refusing(), self._readable() as db:
            db.execute("BEGIN")
            yield db

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction whose changes are all kept, or none."""
        with self._refusing():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            size = self._size()
            with self._open() as db:
                # A plain BEGIN that reads first fails at once beside another writer.
                db.execute("BEGIN IMMEDIATE")
                version = _version(db)
                if not self._checked and size <= _CHECKED_BYTES:
                    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise damaged()
                    self._checked = True
                if 0 < version < len(MIGRATIONS):
                    self._copy_and_migrate(db, version)
                    # The migration is slow, so a failure of the caller's must not undo it.
                    db.execute("COMMIT")
                    db.execute("BEGIN IMMEDIATE")
                elif not version:
                    self._migrate(db, version)
                yield db

    def query(self, statement: str, *values: object) -> list[Any]:
        """The rows of one statement. Outside `writing`, it is a transaction of its own."""
        with self.reading() as db:
            return db.execute(statement, values).fetchall()

    def read(self, convert: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        """Convert each row of a query. A row that cannot be converted is damaged."""
        with self.reading() as db:
            cursor = db.execute(query, values)
            cursor.row_factory = sqlite3.Row
            try:
                return list(map(convert, cursor))
            except (ValueError, TypeError, AttributeError, IndexError):
                raise damaged() from None

    def numbers(self, joined: str | None) -> list[Any]:
        """Read a column that SQLite has joined with `group_concat`.

        Fetching each row is several times slower, and waits for every busy thread each time.
        """
        try:
            return list(json.loads(f"[{joined or ''}]"))
        except ValueError:
            raise damaged().at(file=self.path) from None

    def check(self) -> None:
        """Raise DamagedError unless every table and index is whole and each game has a Record."""
        unpaired = "SELECT 1 FROM games LEFT JOIN records USING (id) WHERE packed IS NULL"
        if self.query("PRAGMA integrity_check(1)") != [("ok",)] or self.query(unpaired):
            raise damaged().at(file=self.path)

    def copy_to(self, path: Path) -> None:
        """Have SQLite copy the file as it was last committed."""
        # SQLite cannot copy from a connection that is writing, so this one is a new one.
        with (
            self._refusing(),
            contextlib.closing(sqlite3.connect(self.path, timeout=self._wait)) as source,
            contextlib.closing(sqlite3.connect(path)) as target,
        ):
            # Left to itself, a copy would wait for a lock for ever.
            source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
            source.backup(target)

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
            self._connection = sqlite3.connect(self.path, timeout=self._wait, isolation_level=None)
        return self._connection

    def _readable(self) -> sqlite3.Connection:
        """A history that is missing, or is old and cannot be written, is read through a copy."""
        version = 0
        if self._size():
            with self._open() as db:
                db.execute("BEGIN")
                version = _version(db)
        if 0 < version < len(MIGRATIONS) and version not in self._copies:
            with contextlib.suppress(NotWritableError, FileError), self.writing():
                version = len(MIGRATIONS)
        if version == len(MIGRATIONS):
            return self._open()
        if version not in self._copies:
            # An empty name gives a temporary database, which SQLite deletes when it is closed.
            copy = sqlite3.connect("", isolation_level=None)
            if version:
                self._open().backup(copy)
            self._migrate(copy, version)
            self._copies[version] = copy
        return self._copies[version]

    def _migrate(self, db: sqlite3.Connection, version: int) -> None:
        for migration in MIGRATIONS[version:]:
            migration(db, self.progress)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _copy_and_migrate(self, db: sqlite3.Connection, version: int) -> None:
        """Keep the file as it was, for whoever goes back to the older Sweeper."""
        copy = self.path.with_stem(f"{self.path.stem}-v{version}-backup")
        # The copy gets its name last, so a migration that is killed leaves only this draft, which
        # the next try replaces.
        draft = copy.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        try:
            self.copy_to(draft)
            self._migrate(db, version)
            move(draft, unused_path(copy))
        finally:
            draft.unlink(missing_ok=True)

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


def _version(db: sqlite3.Connection) -> int:
    """The version in the file's header. Any but the present one must agree with the tables."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if ours and version == len(MIGRATIONS):
        return version
    columns = _columns(db)
    if not (version or columns):
        return 0
    schemas = list(_schemas())
    fitting = max((n for n, schema in enumerate(schemas, 1) if schema <= columns), default=0)
    if ours and version == fitting > 0:
        return version
    # Every migration changes a table, so a newer version with the same tables is a wrong byte.
    if ours and version > len(MIGRATIONS) and columns not in schemas:
        raise StorageError(
            "a newer Sweeper wrote this history, in version {found}, and this one reads up to "
            "{known}; it was left as it is, so update Sweeper to use it",
            found=version,
            known=len(MIGRATIONS),
        )
    if ours or fitting:
        raise damaged()
    raise DamagedError(
        "this database is not a history of Sweeper and was left as it is; "
        "move it away to start a new one"
    )


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = """SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'"""
    return set(db.execute(query))


def _schemas() -> Iterator[set[tuple[str, str]]]:
    """The columns that a history has after each migration."""
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        for migration in MIGRATIONS:
            migration(db, unreported)
            yield _columns(db)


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
