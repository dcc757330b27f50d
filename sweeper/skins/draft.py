"""A skin before it is added: what is proposed for each picture, and the player's changes."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from sweeper.skins import names
from sweeper.skins.decode import encode_png, measure_photo
from sweeper.skins.errors import SkinError
from sweeper.skins.find import MAX_FILES
from sweeper.skins.layer import make_layer
from sweeper.skins.manifest import read_manifest, with_settings
from sweeper.skins.offer import no_pictures, offered_sets
from sweeper.skins.sets import PictureSet, obvious_set
from sweeper.skins.sheet import is_sheet, read_sheet
from sweeper.skins.source import File, in_memory, is_lone, skin_files
from sweeper.skins.words import assign, clues

Roles = dict[str, File]
"""Files by the name of the picture that they are, or else by "sheet" and "skin.toml"."""

_LEAST_PHOTO_SIDE = 400
_LEAST_TILES = 6


class Draft(NamedTuple):
    """There is at least one set, though it may be empty. The likeliest comes first."""

    path: Path
    pictures: list[File]
    sets: list[PictureSet]


def read_draft(path: Path) -> Draft:
    """A tile stands for its whole folder, because a dialog for files cannot choose a folder."""
    if _is_tile_of_a_set(path):
        with contextlib.suppress(SkinError):
            draft = read_draft(path.parent)
            draft.sets.sort(key=lambda each: not _holds(each, path))
            return draft
    files = skin_files(path)
    pictures = files if is_lone(files, path) else [f for f in files if names.is_picture(f.name)]
    if len(pictures) == 1 and not any(names.is_manifest(file.base) for file in files):
        return Draft(
            path, pictures, [PictureSet("", "", {_likeliest_role(*pictures): pictures[0]})]
        )
    sets = offered_sets(files, path)
    if not sets and not pictures:
        raise no_pictures(files).at(file=path)
    first = obvious_set(sets) if sets else PictureSet("", "", {})
    return Draft(path, pictures, [first, *(s for s in sets if s is not first)] if first else sets)


def _holds(found: PictureSet, path: Path) -> bool:
    return any(file.name == path.name for file in found.files.values())


def _is_tile_of_a_set(path: Path) -> bool:
    try:
        beside = [name for name in os.listdir(path.parent) if names.is_picture(name)]
    except OSError:
        return False
    found = clues(beside) if path.name in beside and len(beside) <= MAX_FILES else []
    family = next((clue.family for clue in found if clue.file == path.name), None)
    cells = {clue.pictures[0] for clue in found if clue.family == family} & set(names.CELLS)
    # Photographs are numbered too.
    return len(cells) >= _LEAST_TILES and not all(map(str.isdigit, cells))


def _likeliest_role(file: File) -> str:
    width, height = measure_photo(file)
    is_large = min(width, height) >= _LEAST_PHOTO_SIDE
    # A small sheet of the wrong size is refused, but a photograph may have any shape.
    if is_sheet(file) if is_large else read_sheet(file):
        return names.SHEET
    found = [clue for clue in clues([file.base]) if not clue.family]
    named = names.role_of(file.base) or next(iter(assign(found)), None)
    # Cameras and people number their photographs.
    if is_large and (not named or named.isdigit() or max(width, height) > 1.2 * min(width, height)):
        return names.BOARD
    return named or "covered"


def with_pieces(roles: Roles) -> Roles:
    """The same pictures, with each piece of a sheet as a file of its own."""
    file = roles.get(names.SHEET)
    sheet = read_sheet(file) if file else None
    if not (file and sheet):
        return roles
    pieces = {
        role: in_memory(f"{file.base} #{number}", file.place, encode_png(picture))
        for number, (role, picture) in enumerate(sheet.pictures.items(), 1)
    }
    return pieces | {role: each for role, each in roles.items() if role != names.SHEET}


def reassigned(path: Path, roles: Roles, role: str, file: File | None) -> Roles:
    """The roles with one given another picture, or none."""
    changed = dict(with_pieces(roles))
    if names.SHEET in roles:
        # What followed from the sheet must be written down, now that it is cut up.
        layer = make_layer(path, roles)
        settings = {"base": layer.base or "", **layer.colours}
        changed[names.MANIFEST] = with_settings(roles.get(names.MANIFEST), settings)
    changed.pop(role, None)
    if role == names.BOARD and file:
        changed.pop("covered", None)  # It would hide the picture.
    return changed | {role: file} if file else changed


def renamed(roles: Roles, name: str) -> Roles:
    """A name in skin.toml is the one that the gallery shows, so it follows the player's."""
    manifest = roles.get(names.MANIFEST)
    if manifest and read_manifest(manifest).name:
        return roles | {names.MANIFEST: with_settings(manifest, {"name": name})}
    return roles
