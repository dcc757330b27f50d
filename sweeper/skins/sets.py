"""Sort the files of a folder or zip into sets, each of which would make one skin."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sweeper.skins import names
from sweeper.skins.decode import decode_picture, measure
from sweeper.skins.errors import SkinError
from sweeper.skins.sheet import is_sheet, read_sheet
from sweeper.skins.source import File
from sweeper.skins.suiting import is_raised
from sweeper.skins.words import Clue, assign, clues

# A picture whose name only resembles one of ours must also have the size and shape of a tile.
_LONGEST_TILE_SIDE = 2048
# Among many pictures, larger ones are not decoded just to find out what they are.
_MAX_PIXELS_TO_TRY = 300_000
_LATER = 1000
"""Added to a clue's rank, this puts it after every clue of another part."""


class PictureSet(NamedTuple):
    """`files` go by picture name, or else by "sheet" and "skin.toml"."""

    label: str
    folder: str
    files: dict[str, File]


@dataclass(eq=False)
class _Part:
    """Files that belong together. Parts that do not supply the same pictures are joined."""

    label: str
    folder: str
    clues: list[Clue]

    @cached_property
    def pictures(self) -> set[str]:
        found = set(assign(self.clues))
        return found | set(names.CELLS) if names.SHEET in found else found

    def clashes_with(self, other: "_Part") -> bool:
        mine, theirs = self.pictures, other.pictures
        shared = len(mine & theirs)
        if self.folder != other.folder:
            if any(names.MANIFEST in each and len(each) > 1 for each in (mine, theirs)):
                return True
            if shared and any(
                _holds(a.folder, b.folder) for a, b in ((self, other), (other, self))
            ):
                return True
        return shared >= 3 or 2 * shared > max(len(mine), len(theirs))


def find_sets(files: list[File]) -> list[PictureSet]:
    """The sets among some files. Those nearest the top come first, and then the fullest."""
    folders: dict[str, list[File]] = defaultdict(list)
    for file in files:
        if names.is_picture(file.name) or names.is_manifest(file.base):
            folders[file.folder].append(file)
    parts = {
        folder: _parts_of(folder, inside, len(folders) > 1) for folder, inside in folders.items()
    }
    found = _joined_below("", {folder: inside for folder, inside in parts.items() if inside})
    found.sort(key=lambda part: (_depth(part.folder), -len(part.pictures), part.label))
    by_name = {file.name: file for file in files}
    return [
        PictureSet(
            part.label,
            part.folder,
            {picture: by_name[name] for picture, name in assign(part.clues).items()},
        )
        for part in found
    ]


def obvious_set(sets: list[PictureSet]) -> PictureSet | None:
    """The set that is meant, unless that is a matter of taste."""
    fullest, *others = sorted(sets, key=lambda each: -len(_cells(each)))
    if len(_cells(fullest)) >= 8 and all(
        3 * len(_cells(o)) <= len(_cells(fullest)) for o in others
    ):
        return fullest
    first, *others = sets
    if all(
        _holds(first.folder, other.folder) or _cells(first) == _cells(other) != {}
        for other in others
    ):
        return first
    return None


def _cells(found: PictureSet) -> dict[str, str]:
    sheet = found.files.get(names.SHEET)
    return {name: file.name for name in names.CELLS if (file := found.files.get(name, sheet))}


def _holds(folder: str, other: str) -> bool:
    return other != folder and other.startswith(folder and folder + "/")


def _depth(folder: str) -> int:
    return folder.count("/") + bool(folder)


def _parts_of(folder: str, files: list[File], has_neighbours: bool) -> list[_Part]:
    """The parts in one folder: one for each family of names, or one for each sheet."""
    pictures = {file.name: file for file in files if names.is_picture(file.name)}
    roles = {file.name: names.role_of(file.base) for file in files}
    special = [
        Clue(name, (role,), 0)
        for name, role in roles.items()
        if role and role not in names.PICTURES
    ]
    named = pictures.keys() - {clue.file for clue in special}
    found = clues(sorted(named), folder.rpartition("/")[2] if has_neighbours else "")
    families: dict[str, list[Clue]] = defaultdict(list)
    for clue in found:
        if fitted := _fitted(clue, pictures[clue.file]):
            families[clue.family].append(fitted)
    parts = [
        _Part(f"{folder}/{family}".strip("/"), folder, members)
        for family, members in families.items()
        if not family or _is_family(members, len(pictures))
    ]
    cells = {picture for part in parts for picture in part.pictures} & set(names.CELLS)
    has_exact = any(clue.rank == 0 for clue in found)
    others = [file for file in pictures.values() if not names.is_skin_file(file.base)]
    if (has_exact and cells) or len(cells) > 4 or names.BOARD in roles.values():
        others = [file for file in others if names.stem_of(file.base) == names.SHEET]
    if sheets := _sheets(others, not has_neighbours and not parts, has_neighbours):
        # A sheet is whole. Only exact names replace its pieces, and others fill in what it lacks.
        kept = [
            clue
            for part in parts
            for clue in part.clues
            if not clue.rank or (clue.pictures[0] not in names.CELLS and len(sheets) == 1)
        ]
        return [
            _Part(file.name, folder, [Clue(file.name, (names.SHEET,), 0), *kept, *special])
            for file in sheets
        ]
    if special and not parts:
        return [_Part(folder, folder, special)]
    return [replace(part, clues=part.clues + special) for part in _joined(parts)]


def _fitted(clue: Clue, file: File) -> Clue | None:
    """The clue, corrected by what the picture looks like. None if the picture is no tile."""
    if not clue.rank:
        return clue
    try:
        width, height = measure(file)
    except SkinError:
        return clue  # If the file is used, it is refused then, with its cause.
    if max(width, height) > _LONGEST_TILE_SIDE or width > 1.5 * height:
        return None
    if height > 2.5 * width and clue.pictures[0] not in names.DIGITS:
        return None
    # Programs call either kind of cell "blank" or "empty".
    if clue.pictures == ("0", "covered") and _is_small(file):
        picture = decode_picture(file)
        if is_raised(picture):
            return clue._replace(pictures=("covered",))
        if not picture.getbbox():  # It is wholly transparent.
            return clue._replace(pictures=("0",))
    return clue


def _is_family(members: list[Clue], count: int) -> bool:
    """Whether an unknown word is a prefix of a set, or else makes its few files doubtful."""
    pictures = assign(members)
    named = [picture for picture in pictures if not picture.isdigit()]
    if not named:
        # Photographs are numbered too, but the numbers of a board come as a whole row.
        return len(pictures) >= 6 and "8" in pictures
    return len(pictures) >= 3 or len(members) == count > 1


def _sheets(candidates: list[File], is_alone: bool, has_neighbours: bool) -> list[File]:
    """A sheet often comes with a screenshot. A lone sheet of the wrong size is refused."""
    if len(candidates) == 1 and is_alone:
        return [file for file in candidates if read_sheet(file)]
    are_few = len(candidates) <= 4 and not has_neighbours
    return [file for file in candidates if (are_few or _is_small(file)) and is_sheet(file)]


def _is_small(file: File) -> bool:
    try:
        return math.prod(measure(file)) <= _MAX_PIXELS_TO_TRY
    except SkinError:
        return False


def _joined_below(folder: str, parts: dict[str, list[_Part]]) -> list[_Part]:
    """The sets in a folder and in all that lies below it."""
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


def _joined(parts: list[_Part]) -> list[_Part]:
    """Parts that supply the same pictures are rival sets, and each gets all the other parts."""
    rivals = [p for p in parts if any(p is not other and p.clashes_with(other) for other in parts)]
    common = sorted((p for p in parts if p not in rivals), key=lambda part: -len(part.pictures))
    if not rivals:
        rivals, common = common[:1], common[1:]
    joined = []
    for rival in rivals:
        found = list(rival.clues)
        for part in common:
            # A smaller part only fills gaps, unless it has the exact name.
            found += [
                c._replace(rank=c.rank + (_LATER if c.rank >= 1 else 0.1)) for c in part.clues
            ]
        joined.append(replace(rival, clues=found))
    return joined
