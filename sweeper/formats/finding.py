"""Finds the games in files, folders and archives. An archive is searched as a folder is."""

import contextlib
import io
import itertools
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, NoReturn

from sweeper import files
from sweeper.errors import FormatError, SweeperError
from sweeper.formats import evf, rawvf, reading, zips

MAX_MEMBERS = 100_000
MAX_HELD_BYTES = 64 << 20
"""An .evfs, or a .zip inside another, is held in memory while it is searched."""
MAX_DEPTH = 3
MAX_GROWTH = 100
"""Replays pack to a tenth at best. An archive that unpacks to far more would take hours to read."""


class Found(NamedTuple):
    path: Path
    """For a member of an archive, the archive stands in the path as a folder would."""
    read: Callable[[], bytes] | None
    """Call it before the search goes on; it may raise a refusal. A skipped file has None."""


def find_files(paths: Iterable[Path], also: Collection[str] = ()) -> Iterator[Found]:
    """Yield every file, in a fixed order. Files with an extension in `also` are read too.

    A file that is named in `paths` is never passed over. Linked folders are entered once.
    """
    search = _Search(also)
    for path in paths:
        if os.path.isdir(path):
            yield from search.folder(path)
        elif path.suffix.lower() in (*reading.ARCHIVES, *also):
            yield from search.file(path)
        else:
            yield Found(path, partial(reading.read_contents, path))


class _Search:
    def __init__(self, also: Collection[str]) -> None:
        self._also = also
        self._entered: set[str] = set()
        # These say how much more the outermost archive may hold, with the archives inside it.
        self._members_left = self._bytes_left = 0

    def folder(self, top: Path) -> Iterator[Found]:
        pending = [top]
        while pending:
            folder = pending.pop()
            if (real := os.path.realpath(folder)) in self._entered:
                continue
            self._entered.add(real)
            try:
                names = sorted(os.listdir(folder))
            except OSError as error:
                yield _refused(folder, files.file_error(error, folder))
                continue
            inner = []
            for path in map(folder.joinpath, names):
                if os.path.isdir(path):
                    inner.append(path)
                elif self._is_wanted(path, partial(_start_of_file, path)) and not _is_pipe(path):
                    yield from self.file(path)
                else:
                    yield Found(path, None)
            pending += reversed(inner)

    def file(self, path: Path) -> Iterator[Found]:
        extension = path.suffix.lower()
        read = partial(files.read_bytes, path, self._limit(extension))
        if extension not in reading.ARCHIVES:
            yield Found(path, read)
            return
        try:
            self._members_left = MAX_MEMBERS
            self._bytes_left = max(MAX_HELD_BYTES, MAX_GROWTH * path.stat().st_size)
            with path.open("rb") if extension == ".zip" else io.BytesIO(read()) as file:
                yield from self._archive(path, file, depth=1)
        except OSError as error:
            yield _refused(path, files.file_error(error, path))
        except SweeperError as error:
            yield _refused(path, error)

    def _archive(self, path: Path, file: IO[bytes], depth: int) -> Iterator[Found]:
        signature = file.read(16)
        file.seek(0)
        reading.check_signature(signature, path.suffix.lower())
        if path.suffix.lower() == ".zip":
            return self._zip(path, file, depth)
        return self._set(path, file.read())

    def _set(self, path: Path, data: bytes) -> Iterator[Found]:
        # The games are counted first, so that a set of too many is refused at once.
        count = 0
        with contextlib.suppress(FormatError):  # Damage is reported when the search gets there.
            for _game in itertools.islice(evf.games_of_set(data), MAX_MEMBERS + 1):
                count += 1
        self._spend(members=count)
        for name, game in evf.games_of_set(data):
            if len(game) > reading.MAX_FOREIGN_BYTES:
                yield _refused(_inside(path, name), files.too_large(reading.MAX_FOREIGN_BYTES))
            else:
                yield Found(_inside(path, name), partial(bytes, game))

    def _zip(self, path: Path, file: IO[bytes], depth: int) -> Iterator[Found]:
        members = zips.members(file)
        self._spend(members=len(members))
        paths = [_inside(path, member.name) for member in members]
        sizes = (
            min(member.size, self._limit(inner.suffix.lower()))
            for inner, member in zip(paths, members, strict=True)
            if member.size and self._is_wanted(inner, lambda size: None)
        )
        self._spend(size=sum(sizes))
        for inner, member in zip(paths, members, strict=True):
            extension = inner.suffix.lower()
            if not self._is_wanted(inner, member.read_start):
                yield Found(inner, None)
            elif member.size > (limit := self._limit(extension)):
                yield _refused(inner, files.too_large(limit))
            elif extension in reading.ARCHIVES:
                yield from self._nested(inner, member.read, depth + 1)
            else:
                yield Found(inner, member.read)

    def _nested(self, path: Path, read: Callable[[], bytes], depth: int) -> Iterator[Found]:
        try:
            if depth > MAX_DEPTH:
                raise FormatError("archives are read up to {most} deep", most=MAX_DEPTH)
            yield from self._archive(path, io.BytesIO(read()), depth)
        except SweeperError as error:
            yield _refused(path, error)

    def _spend(self, members: int = 0, size: int = 0) -> None:
        self._members_left -= members
        self._bytes_left -= size
        if self._members_left < 0:
            raise FormatError(
                "the archive has more than the limit of {most:,} files", most=MAX_MEMBERS
            )
        if self._bytes_left < 0:
            raise FormatError(
                "the archive unpacks to over {most} times its size; "
                "unpack it, and import the folder",
                most=MAX_GROWTH,
            )

    def _limit(self, extension: str) -> int:
        if extension in reading.ARCHIVES:
            return MAX_HELD_BYTES
        return reading.size_limit(".sweep" if extension in self._also else extension)

    def _is_wanted(self, path: Path, read_start: Callable[[int], bytes | None]) -> bool:
        """`read_start` gives None where the contents cannot be seen."""
        extension = path.suffix.lower()
        if path.name.startswith("._"):
            # macOS leaves one of these beside every file that it copies to a foreign disk.
            return False
        if extension != ".txt":
            known = (reading.EXTENSIONS, reading.ARCHIVES, [reading.ENCRYPTED], self._also)
            return any(extension in extensions for extensions in known)
        try:
            start = read_start(rawvf.LONGEST_HEADER)
        except (OSError, SweeperError):
            return True  # Reading it will name the cause.
        return start is None or rawvf.recognise(start)


def _inside(archive: Path, name: str) -> Path:
    # Joining would drop the archive from the path if the name began with a slash or a drive.
    return Path(f"{archive}/{name}")


def _start_of_file(path: Path, size: int) -> bytes:
    if _is_pipe(path):
        return b""
    with path.open("rb") as file:
        return file.read(size)


def _is_pipe(path: Path) -> bool:
    """Reading from a pipe or a device could wait for ever."""
    return os.path.exists(path) and not os.path.isfile(path)


def _refused(path: Path, error: SweeperError) -> Found:
    def read() -> NoReturn:
        raise error

    return Found(path, read)
