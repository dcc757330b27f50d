"""Sorts the files of a folder or zip into sets, each of which would make one skin."""

import contextlib
import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from sweeper.errors import SweeperError
from sweeper.skins import names
from sweeper.skins.files import File, Roles
from sweeper.skins.importer.sheets import SHEET, read_sheet
from sweeper.skins.importer.words import Guess, assign, guesses_by_name

# A picture whose name only resembles one of ours must also have the size and shape of a tile.
_LONGEST_TILE_SIDE = 2048
# Among many pictures, larger ones are not decoded just to find out what they are.
_MAX_PIXELS_TO_TRY = 300_000
_LATER = 1000
"""Added to a guess's rank, this puts it after every guess of another part."""


@dataclass(eq=False)
class PictureSet:
    """These files belong together. Sets that do not supply the same pictures are joined."""

    label: str
    folder: str
    guesses: list[Guess]

    @cached_property
    def pictures(self) -> set[str]:
        found = set(assign(self.guesses))
        return found | set(names.CELLS) if SHEET in found else found

    def clashes_with(self, other: "PictureSet") -> bool:
        mine, theirs = self.pictures, other.pictures
        shared = len(mine & theirs)
        if self.folder != other.folder:
            if any(names.MANIFEST in each and len(each) > 1 for each in (mine, theirs)):
                return True
            if shared and (_holds(self.folder, other.folder) or _holds(other.folder, self.folder)):
                return True
        return shared >= 3 or 2 * shared > max(len(mine), len(theirs))


def find_sets(files: list[File]) -> list[PictureSet]:
    """The sets nearest the top come first, and then the fullest."""
    folders: dict[str, list[File]] = defaultdict(list)
    for file in files:
        if names.is_picture(file.name) or file.role == names.MANIFEST:
            folders[file.folder].append(file)
    parts = {
        folder: _parts_of(folder, inside, len(folders) > 1) for folder, inside in folders.items()
    }
    found = _joined_below("", {folder: inside for folder, inside in parts.items() if inside})
    return sorted(
        found,
        key=lambda each: (len(PurePosixPath(each.folder).parts), -len(each.pictures), each.label),
    )


def obvious_set(sets: list[PictureSet]) -> PictureSet | None:
    """Return the set that is meant, unless that is a matter of taste."""
    fullest, *others = sorted(sets, key=lambda each: -len(_cells(each)))
    count = len(_cells(fullest))
    if count >= 8 and all(3 * len(_cells(other)) <= count for other in others):
        return fullest
    first, *others = sets
    rivals = (o for o in others if not _cells(first) or _cells(first) != _cells(o))
    return first if all(_holds(first.folder, rival.folder) for rival in rivals) else None


def _cells(found: PictureSet) -> Roles:
    files = assign(found.guesses)
    return {name: file for name in names.CELLS if (file := files.get(name, files.get(SHEET)))}


def _holds(folder: str, other: str) -> bool:
    return other != folder and other.startswith(folder and folder + "/")


def _parts_of(folder: str, files: list[File], has_neighbours: bool) -> list[PictureSet]:
    """A folder has one part for each family of names, or one for each sheet."""
    pictures = [file for file in files if file.role != names.MANIFEST]
    roles = {file.role for file in files}
    special = [Guess(f, (f.role,), 0) for f in files if f.role and f.role not in names.PICTURES]
    named = [file for file in pictures if file.role not in names.EXTRAS]
    found = guesses_by_name(named, folder.rpartition("/")[2] if has_neighbours else "")
    is_mixed = names.MANIFEST not in roles and any(guess.rank for guess in found)
    families: dict[str, list[Guess]] = defaultdict(list)
    for guess in found:
        # Among other names, a button that happens to be called "7" must not displace a number.
        is_sure = not guess.rank and not (guess.pictures[0].isdigit() and is_mixed)
        if is_sure or has_tile_shape(guess.file):
            families[guess.family].append(guess)
    parts = [
        PictureSet(f"{folder}/{family}".strip("/"), folder, members)
        for family, members in families.items()
        if not family or _is_family(members, len(pictures))
    ]
    cells = {picture for part in parts for picture in part.pictures} & set(names.CELLS)
    has_exact = any(guess.rank == 0 for guess in found)
    others = [file for file in pictures if not file.role]
    if (has_exact and cells) or len(cells) > 4 or names.BOARD in roles:
        others = [file for file in others if names.stem_of(file.base) == SHEET]
    if sheets := _sheets(others, has_neighbours):
        # A sheet is whole. Only exact names replace its pieces, and others fill in what it lacks.
        kept = [
            guess
            for part in parts
            for guess in part.guesses
            if not guess.rank or (guess.pictures[0] not in names.CELLS and len(sheets) == 1)
        ]
        rest = kept + special
        return [PictureSet(file.name, folder, [Guess(file, (SHEET,), 0), *rest]) for file in sheets]
    if special and not parts:
        return [PictureSet(folder, folder, special)]
    return [replace(part, guesses=part.guesses + special) for part in _joined(parts)]


def has_tile_shape(file: File) -> bool:
    with contextlib.suppress(SweeperError):
        width, height = file.dimensions
        return max(width, height) <= _LONGEST_TILE_SIDE and width <= 1.5 * height <= 6 * width
    return True  # If a broken file is used, it is refused then, with its cause.


def _is_family(members: list[Guess], count: int) -> bool:
    """An unknown word is the prefix of a set, or else it makes its few files doubtful."""
    pictures = assign(members)
    named = [picture for picture in pictures if not picture.isdigit()]
    if not named:
        # Photographs are numbered too, but the numbers of a board come as a whole row.
        return len(pictures) >= 6 and "8" in pictures
    return len(pictures) >= 3 or len(members) == count > 1


def _sheets(candidates: list[File], has_neighbours: bool) -> list[File]:
    """A sheet often comes with a screenshot, which may be large or broken."""
    are_few, sheets = len(candidates) <= 4 and not has_neighbours, []
    for file in candidates:
        with contextlib.suppress(SweeperError):
            if (are_few or math.prod(file.dimensions) <= _MAX_PIXELS_TO_TRY) and read_sheet(file):
                sheets.append(file)
    return sheets


def _joined_below(folder: str, parts: dict[str, list[PictureSet]]) -> list[PictureSet]:
    """Join the sets in a folder and in all that lies below it."""
    prefix = folder and folder + "/"
    inner = {
        prefix + other.removeprefix(prefix).partition("/")[0]
        for other in parts
        if other.startswith(prefix) and other != folder
    }
    found = parts.get(folder, []) + [
        part for child in sorted(inner) for part in _joined_below(child, parts)
    ]
    joined = _joined(found)
    if len(joined) == 1 < len(found):
        return [replace(joined[0], label=folder, folder=folder)]
    return joined


def _joined(parts: list[PictureSet]) -> list[PictureSet]:
    """Parts that supply the same pictures are rival sets, and each gets all the other parts."""
    rivals = [p for p in parts if any(p is not other and p.clashes_with(other) for other in parts)]
    common = sorted((p for p in parts if p not in rivals), key=lambda part: -len(part.pictures))
    if not rivals:
        rivals, common = common[:1], common[1:]
    # A smaller part only fills gaps, unless it has the exact name.
    lent = [guess for part in common for guess in part.guesses]
    later = [each._replace(rank=each.rank + (_LATER if each.rank >= 1 else 0.1)) for each in lent]
    return [replace(rival, guesses=rival.guesses + later) for rival in rivals]
