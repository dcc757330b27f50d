"""Finds the games in files, folders and archives. An archive is searched as a folder is."""

import contextlib
import io
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, NoReturn

from sweeper import files, zips
from sweeper.errors import FormatError, SweeperError
from sweeper.formats import evf, rawvf, reading
from sweeper.formats.reading import ARCHIVES, ENCRYPTED, EXTENSIONS, ONLY_IMPORTED, size_limit

MAX_MEMBERS = 100_000
MAX_DEPTH = 3
MAX_GROWTH = 100
"""Replays pack to a tenth at best. An archive that unpacks to far more would take hours to read."""

_Reader = Callable[[int], bytes]
"""It gives the start of a file, up to some number of bytes, or for -1 all of it."""


class Found(NamedTuple):
    path: Path
    """For a member of an archive, the archive stands in the path as a folder would."""
    read: Callable[[], bytes] | None
    """Call it before the search goes on; it may raise a refusal. A skipped file has None."""


@dataclass
class _Allowance:
    """How much more an archive may hold, together with the archives inside it."""

    members: int
    size: int

    def spend(self, members: int, size: int = 0) -> None:
        self.members -= members
        self.size -= size
        if self.members < 0:
            raise FormatError(
                "the archive has more than the limit of {most:,} files", most=MAX_MEMBERS
            )
        if self.size < 0:
            raise FormatError(
                "the archive unpacks to over {most} times its size; "
                "unpack it, and import the folder",
                most=MAX_GROWTH,
            )


def find_files(paths: Iterable[Path]) -> Iterator[Found]:
    """Yield every file, in a fixed order.

    A file that is named in `paths` is never passed over. Linked folders are entered once.
    """
    entered: set[str] = set()
    for path in paths:
        yield from _in_folder(path, entered) if os.path.isdir(path) else _in_file(path)


def _in_folder(folder: Path, entered: set[str]) -> Iterator[Found]:
    if (real := os.path.realpath(folder)) in entered:
        return
    entered.add(real)
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (os.path.isdir(path), path.name))
    except OSError as error:
        yield _refused(folder, files.file_error(error, folder))
        return
    for path in paths:
        # Reading from a pipe or a device could wait for ever.
        is_pipe = os.path.exists(path) and not os.path.isfile(path)
        if os.path.isdir(path):
            yield from _in_folder(path, entered)
        elif not is_pipe and _is_wanted(path, partial(_start_of_file, path)):
            yield from _in_file(path)
        else:
            yield Found(path, None)


def _in_file(path: Path) -> Iterator[Found]:
    extension, read = path.suffix.lower(), partial(files.read_bytes, path, size_limit(path))
    if extension not in ARCHIVES:
        yield Found(path, read if extension in ONLY_IMPORTED else partial(reading.contents, path))
        return
    try:
        with (
            files.as_file_error(path),
            path.open("rb") if extension == ".zip" else io.BytesIO(read()) as file,
        ):
            size = max(reading.MAX_HELD_BYTES, MAX_GROWTH * path.stat().st_size)
            yield from _in_archive(path, file, _Allowance(MAX_MEMBERS, size), depth=1)
    except SweeperError as error:
        yield _refused(path, error)


def _in_archive(archive: Path, file: IO[bytes], left: _Allowance, depth: int) -> Iterator[Found]:
    for name, size, read_start in _members(file, archive.suffix.lower(), left):
        # Joining would drop the archive from the path if the name began with a slash or a drive.
        path, read = Path(f"{archive}/{name}"), partial(read_start, -1)
        wanted, limit = _is_wanted(path, read_start), size_limit(path)
        try:
            if wanted and size > limit:
                raise files.too_large(limit)
            if not (wanted and path.suffix.lower() in ARCHIVES):
                yield Found(path, read if wanted else None)
            elif depth < MAX_DEPTH:
                yield from _in_archive(path, io.BytesIO(read()), left, depth + 1)
            else:
                raise FormatError("archives are read up to {most} deep", most=MAX_DEPTH)
        except SweeperError as error:
            yield _refused(path, error)


def _members(
    file: IO[bytes], extension: str, left: _Allowance
) -> Iterator[tuple[str, int, _Reader]]:
    """An archive that is past a limit is refused before any of its files is given."""
    reading.check_signature(file.read(16), extension)
    file.seek(0)
    if extension == ".zip":
        members = zips.members(file)
        for member in members:
            path = Path(member.name)
            left.spend(1, min(member.size, size_limit(path)) if _may_be_wanted(path) else 0)
        return ((each.name, each.size, each.read) for each in members)
    data, count = file.read(), 0
    with contextlib.suppress(FormatError):  # Damage is reported when the search gets there.
        for _game in itertools.islice(evf.games_of_set(data), MAX_MEMBERS + 1):
            count += 1
    left.spend(count)
    return ((name, len(game), io.BytesIO(game).read) for name, game in evf.games_of_set(data))


def _may_be_wanted(path: Path) -> bool:
    # macOS leaves a `._` file beside every file that it copies to a foreign disk.
    is_known = path.suffix.lower() in (*EXTENSIONS, *ONLY_IMPORTED, ENCRYPTED)
    return is_known and not path.name.startswith("._")


def _is_wanted(path: Path, read_start: _Reader) -> bool:
    try:
        return _may_be_wanted(path) and (
            path.suffix.lower() != ".txt" or rawvf.recognise(read_start(rawvf.LONGEST_HEADER))
        )
    except (OSError, SweeperError):
        return True  # Reading it will name the cause.


def _start_of_file(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _refused(path: Path, error: SweeperError) -> Found:
    def read() -> NoReturn:
        raise error

    return Found(path, read)
