"""Reads what a picture, zip or folder holds, and proposes a draft for each skin in it."""

import contextlib
import os
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

from PIL import Image

from sweeper.errors import SweeperError, excerpt
from sweeper.files import as_file_error
from sweeper.skins import names
from sweeper.skins.drawing import encode
from sweeper.skins.files import MAX_PHOTO_BYTES, USEFUL_SIDE, File, Roles, in_memory, skin_files
from sweeper.skins.find import DEFAULT_SKIN, MAX_FILES, SkinError, find_base, is_installed
from sweeper.skins.importer.looks import checked, not_a_tile
from sweeper.skins.importer.sets import PictureSet, find_sets, has_tile_shape, obvious_set
from sweeper.skins.importer.sheets import SHEET, is_misshapen_sheet, read_sheet, tile_size
from sweeper.skins.importer.tile import base_for_tiles
from sweeper.skins.importer.words import Guess, assign, guesses_by_name, picture_meant
from sweeper.skins.manifest import Settings, manifest_of, with_settings
from sweeper.skins.palette import calmed
from sweeper.skins.photo import gentlest_base, mean_colour

MAX_PIXELS_IN_ALL = 100_000_000
_LEAST_PHOTO_SIDE = 400
# With fewer cells than this, pictures under our own names are a change to the default skin.
_LEAST_SET = 4
_UNCUT = "uncut"
_OTHER_BASE_NAMES = {
    "modern": "light",
    "modern-light": "light",
    "modern-dark": "dark",
    "high contrast": "high-contrast",
}


class ChoiceNeededError(SkinError):
    """The player must choose among several sets, or assign the pieces of a sheet."""


@dataclass(frozen=True)
class Draft:
    """A draft is a skin before it is added or saved."""

    path: Path
    files: Roles = field(default_factory=dict)
    settings: Settings = field(default_factory=dict)
    """These are written over the author's skin.toml, or into a new one."""
    chosen: PictureSet | None = None
    """This is the draft's set, if the path holds several."""
    guesses_base: bool = False
    left_out: dict[str, SkinError] = field(default_factory=dict)
    """It says why some files were not taken, by their names."""
    uncut: File | None = None
    """The player must assign the pieces of this sheet, whose layout is unknown."""

    def roles(self) -> Roles:
        """Return the files, with the settings written into the skin.toml."""
        settings = dict(self.settings)
        is_guessed = self.guesses_base and names.BOARD not in self.files
        if is_guessed and (base := base_for_tiles(self.files)) != DEFAULT_SKIN:
            settings.setdefault("base", base)
        return with_settings(self.files, settings)

    def with_picture(self, role: str, file: File | None) -> "Draft":
        # The skin's own covered cell would hide a new photograph.
        is_new_photo = file and role == names.BOARD and role not in self.files
        dropped = (role, "covered") if is_new_photo else (role,)
        files = {each: old for each, old in self.files.items() if each not in dropped}
        return replace(self, files=files | {role: file} if file else files)

    def fitted(self) -> "Draft":
        """Give a new photograph the base that suits it. A finished skin keeps its look."""
        photo = self.files.get(names.BOARD)
        if not photo or photo.role or names.MANIFEST in self.files:
            return self
        return self.with_settings(base=gentlest_base(photo.picture(names.BOARD, 64)))

    def with_settings(self, **settings: str | int) -> "Draft":
        return replace(self, settings={**self.settings, **settings})


@dataclass(frozen=True)
class Source:
    """It has at least one set, which may be empty."""

    path: Path
    home: Path
    files: list[File]
    pictures: list[File]
    sets: list[PictureSet]

    def draft(self, label: str | None = None) -> Draft:
        """Draft a set that needs nothing more from the player. Anything else is refused."""
        with as_file_error(self.path):
            found = self._chosen(label)
            draft = self.propose(found)
            if draft.uncut:
                raise _unknown_layout(draft.uncut)
            for file in self.files:
                stem = names.stem_of(file.base)
                is_wanted = file.folder == found.folder and stem in names.PICTURES
                if names.is_unreadable_picture(file.name) and is_wanted and stem not in draft.files:
                    raise file.unreadable()
            manifest = manifest_of(draft.files)
            if not (draft.files.keys() - {names.MANIFEST} or manifest.colours or manifest.base):
                raise _no_pictures(self.files, draft)
        return draft

    def draft_as(self, role: str) -> Draft:
        """Give a single picture the role that the player chose."""
        if not _is_lone(self.files, self.path):
            raise SkinError("only a single picture can be given a role").at(file=self.path)
        return Draft(self.path, {role: self.files[0]}).fitted()

    def propose(self, found: PictureSet | None = None) -> Draft:
        """The draft may be empty, or have a sheet that is still to be cut."""
        found = found or obvious_set(self.sets) or self.sets[0]
        roles = assign(found.guesses)
        tiles = {role: file for role, file in roles.items() if role in names.PICTURES}
        is_foreign = any(file.role != role for role, file in tiles.items())
        # In the skins folder our names are taken as they are, just as the loader takes them.
        is_ours = not is_foreign and is_installed(self.path, self.home)
        totals = accumulate(file.pixels_to_decode() for file in tiles.values())
        if not is_ours and any(total > MAX_PIXELS_IN_ALL for total in totals):
            raise SkinError(
                "a skin's pictures may have {millions} million pixels in all",
                millions=MAX_PIXELS_IN_ALL // 1_000_000,
            ).at(file=self.path)
        cells = len(tiles.keys() & set(names.CELLS))
        is_set = names.MANIFEST not in roles and not is_ours
        is_set = is_set and cells >= (2 if is_foreign else _LEAST_SET)
        left_out: dict[str, SkinError] = {}
        if len(self.pictures) != 1:
            is_plain = not roles.keys() & {SHEET, names.BOARD}
            roles, left_out = checked(found.guesses, self.files, not (is_set and is_plain))
        for file in self.pictures:
            is_spare = file not in roles.values() and guesses_by_name([file])
            if is_spare and not has_tile_shape(file):
                left_out[file.name] = not_a_tile()
        sheet, uncut = roles.pop(SHEET, None), roles.pop(_UNCUT, None)
        if not (roles or sheet or uncut):
            uncut = next((file for file in self.pictures[:12] if _is_grid(file)), None)
        roles |= self._sounds(found.folder, names.MANIFEST in roles, left_out)
        chosen = found if len(self.sets) > 1 else None
        draft = Draft(self.path, roles, {}, chosen, is_set or bool(uncut), left_out, uncut)
        base = manifest_of(roles).base
        if base.lower() in _OTHER_BASE_NAMES and not find_base(base, self.path, self.home):
            draft = draft.with_settings(base=_OTHER_BASE_NAMES[base.lower()])
        if sheet:
            return _with_sheet(draft, sheet)
        return draft if is_installed(self.path, self.home) else draft.fitted()

    def set_holding(self, name: str) -> PictureSet | None:
        holders = (s for s in self.sets if name in (f.name for f in assign(s.guesses).values()))
        return next(holders, None)

    def name_of(self, found: PictureSet) -> str:
        """The set at the top has no label, and goes by the name of the file or folder."""
        return found.label or self.path.name

    def _chosen(self, label: str | None) -> PictureSet:
        labels = excerpt(", ".join(sorted(map(self.name_of, self.sets))), 200)
        if label is not None:
            # An inner folder may be named like the outer one, and is then the one that is meant.
            for each in sorted(self.sets, key=lambda each: not each.label):
                if label.casefold() in (each.label.casefold(), self.name_of(each).casefold()):
                    return each
            raise SkinError(
                "there is no set “{name}” in it, only: {names}", name=excerpt(label), names=labels
            )
        if obvious := obvious_set(self.sets):
            return obvious
        raise ChoiceNeededError(
            "this holds several skins ({names}); choose one with Add Skin or with skin add --set",
            names=labels,
        )

    def _sounds(self, folder: str, are_ours: bool, left_out: dict[str, SkinError]) -> Roles:
        """Another program's sound may have our name by chance, and is left out if it is unfit."""
        sounds = {}
        for file in self.files:
            if file.folder == folder and file.role in names.SOUND_FILES:
                try:
                    if not are_ours:
                        file.sound()
                    sounds[file.base.lower()] = file
                except SweeperError as error:
                    left_out[file.name] = SkinError(error.template, **error.values)
        return sounds


def read_source(path: Path, home: Path) -> Source:
    files = skin_files(path)
    lone = _is_lone(files, path)
    pictures = files if lone else [file for file in files if names.is_picture(file.name)]
    sets = [] if lone else find_sets(files)
    found = sets[0] if sets else PictureSet("", pictures[0].folder if pictures else "", [])
    beside = [file for file in pictures if file.folder == found.folder]
    has_only_settings = bool(sets) and assign(found.guesses).keys() == {names.MANIFEST}
    if len(beside) == 1 == len(pictures) or (len(beside) == 1 == len(sets) and has_only_settings):
        others = [guess for guess in found.guesses if guess.file != beside[0]]
        role = _role_of_single(beside[0], lone, is_installed(path, home))
        guess = Guess(beside[0], (role,) if role else (), 0)
        sets = [replace(found, guesses=[*others, guess])]
    return Source(path, home, files, pictures, sets or [found])


def folder_of_tile(path: Path) -> Path:
    """One tile of a set stands for its folder, which a file dialog cannot choose."""
    with contextlib.suppress(OSError):
        beside = [name for name in os.listdir(path.parent) if names.is_picture(name)]
        if path.name not in beside or len(beside) > MAX_FILES:
            return path
        found = guesses_by_name(in_memory(name, name, b"") for name in beside)
        family = next((guess.family for guess in found if guess.file.name == path.name), None)
        cells = {guess.pictures[0] for guess in found if guess.family == family} & set(names.CELLS)
        # Photographs are numbered too.
        if len(cells) >= 6 and not all(map(str.isdigit, cells)):
            return path.parent
    return path


def converted(files: Roles) -> dict[str, bytes]:
    """Return the names and contents of the files in our folder. A broken one is refused."""
    manifest_of(files)
    return dict(_converted(role, file) for role, file in files.items())


def photo_file(photo: Image.Image) -> tuple[str, bytes]:
    """Return the name and contents under which a skin keeps a photograph."""
    return f"{names.BOARD_STEM}.jpg", encode(photo, "JPEG", quality=92, subsampling=0)


def _converted(role: str, file: File) -> tuple[str, bytes]:
    if role in (names.MANIFEST, *names.SOUND_FILES):
        return role, file.read() if role == names.MANIFEST else file.sound()
    picture = file.picture(role)
    if role == names.BOARD:
        if file.role == role:
            return file.base, file.read(MAX_PHOTO_BYTES)
        return photo_file(picture)
    if min(file.dimensions) >= 2 * USEFUL_SIDE:
        return f"{role}.png", encode(picture)  # It was reduced as it was decoded.
    keeps_suffix = names.is_picture(file.name) and not file.is_derived
    return role + (Path(file.name).suffix.lower() if keeps_suffix else ".png"), file.read()


def _is_lone(files: list[File], path: Path) -> bool:
    """Tell whether the path is a single file, and neither a folder nor a zip."""
    return [file.place for file in files] == [str(path)]


def _role_of_single(file: File, is_lone: bool, is_installed: bool) -> str | None:
    """This is the one rule for a single picture. A name that looks misspelt gives it no role."""
    width, height = file.dimensions
    is_large, ours = min(width, height) >= _LEAST_PHOTO_SIDE, file.role
    if is_lone and is_large and ours and ours.isdigit():
        ours = None  # Cameras and people number their photographs.
    # A sheet may be called "mine" by chance, but "covered" is how a player asks for all of it.
    may_be_sheet = ours in names.CELLS and ours != "covered" and width != height
    if ours and (not may_be_sheet or (is_installed and not is_lone)):
        return ours
    if read_sheet(file):
        return SHEET
    if tile_size(file) or (not (is_large or ours) and is_misshapen_sheet(file)):
        return _UNCUT
    if ours:
        return ours
    sure = (guess for guess in guesses_by_name([file]) if not guess.family)
    named = next(iter(assign(sure)), None)
    if is_large and (not named or named.isdigit() or max(width, height) > 1.2 * min(width, height)):
        return names.BOARD
    if is_lone and is_installed and not is_large:
        return "covered"  # In the skins folder, the file's name only names the skin.
    return named or ("covered" if is_lone or not picture_meant(file.name) else None)


def _is_grid(file: File) -> bool:
    with contextlib.suppress(SweeperError):
        return bool(tile_size(file))
    return False


def _with_sheet(draft: Draft, file: File) -> Draft:
    """Put a sheet's pieces beneath a draft's own pictures, with the settings that suit them."""
    sheet, own = read_sheet(file), manifest_of(draft.files)
    assert sheet, "only a file that was read as a sheet gets that role"
    pieces = {role: file.derived(picture) for role, picture in sheet.items()}
    usual = {"scaling": "pixel"} if names.FRAME in sheet else {}
    if (frame := sheet.get(names.FRAME)) and names.BOARD not in draft.files:
        panel = frame.crop(names.piece_boxes(*frame.size)[names.BEHIND_COUNTERS])
        usual |= {"base": "classic", "window": calmed(mean_colour(panel))}
    given = {"scaling": own.scaling, "base": own.base, **own.colours}
    draft = replace(draft, files=pieces | draft.files, guesses_base=not own.base)
    return draft.with_settings(**{key: value for key, value in usual.items() if not given.get(key)})


def _unknown_layout(file: File) -> SkinError:
    if is_misshapen_sheet(file):
        width, height = file.dimensions
        return ChoiceNeededError(
            "a skin sheet must be 144×122, and this is {width}×{height};"
            " cut it up with Skin › Add Skin, or name it “covered” if it is one cell",
            width=width,
            height=height,
        ).at(file=file.place)
    return ChoiceNeededError(
        "this is a sheet of tiles in an unknown layout;"
        " cut it up in the window, with Skin › Add Skin"
    ).at(file=file.place)


def _no_pictures(files: list[File], draft: Draft) -> SkinError:
    for file in files:
        if names.is_unreadable_picture(file.name):
            return file.unreadable()
        if file.name in draft.left_out:
            return draft.left_out[file.name].at(file=file.place)
    for file in files:
        if file.role != names.MANIFEST and (meant := picture_meant(file.name)):
            return SkinError(
                "no picture has a name that a skin uses; {name} should probably be {meant}",
                name=excerpt(file.name),
                meant=meant,
            )
    if any(names.is_picture(file.name) for file in files):
        return SkinError("no picture has a name that a skin uses, such as covered.png or flag.png")
    return SkinError("there are no pictures in it")
