"""Which skins a picture, zip or folder offers, and why it offers none."""

from pathlib import Path

from sweeper.errors import excerpt
from sweeper.skins import names
from sweeper.skins.decode import svg_error
from sweeper.skins.errors import SeveralSkinsError, SkinError
from sweeper.skins.sets import PictureSet, find_sets, obvious_set
from sweeper.skins.sheet import read_sheet
from sweeper.skins.source import File, is_lone
from sweeper.skins.spelling import picture_meant


def offered_sets(files: list[File], path: Path) -> list[PictureSet]:
    """A single picture whose name says nothing is the covered cell."""
    if is_lone(files, path):
        (file,) = files
        role = names.role_of(file.name) or (names.SHEET if read_sheet(file) else "covered")
        return [PictureSet("", "", {role: file})]
    sets = find_sets(files)
    pictures = [file for file in files if names.is_picture(file.name)]
    if all(each.files.keys() == {names.MANIFEST} for each in sets):
        found = sets[0] if sets else PictureSet("", pictures[0].folder if pictures else "", {})
        beside = [file for file in pictures if file.folder == found.folder]
        if len(beside) == 1 and (sets or len(pictures) == 1) and not picture_meant(beside[0].name):
            return [found._replace(files=found.files | {"covered": beside[0]})]
    return sets


def chosen_set(files: list[File], path: Path, label: str | None) -> PictureSet:
    sets = offered_sets(files, path)
    if not sets:
        raise no_pictures(files).at(file=path)
    labels = excerpt(", ".join(sorted(each.label for each in sets)), 200)
    if label is not None:
        found = next((each for each in sets if each.label.casefold() == label.casefold()), None)
        if found is None:
            refusal = SkinError(
                "there is no set “{name}” in it, only: {names}", name=excerpt(label), names=labels
            )
            raise refusal.at(file=path)
    elif (found := obvious_set(sets)) is None:
        several = SeveralSkinsError(
            "this holds several skins ({names}); choose one with Add Skin or with skin add --set",
            names=labels,
        )
        raise several.at(file=path)
    for file in files:
        stem = names.stem_of(file.base)
        is_wanted = file.folder == found.folder and stem in names.PICTURES
        if names.is_svg(file.name) and is_wanted and stem not in found.files:
            raise svg_error(file.place)
    return found


def no_pictures(files: list[File]) -> SkinError:
    for file in files:
        if names.is_svg(file.name):
            return svg_error(file.place)
    for file in files:
        if not names.is_manifest(file.base) and (meant := picture_meant(file.name)):
            return SkinError(
                "no picture has a name that a skin uses; {name} should probably be {meant}",
                name=excerpt(file.name),
                meant=meant,
            )
    if any(names.is_picture(file.name) for file in files):
        return SkinError("no picture has a name that a skin uses, such as covered.png or flag.png")
    return SkinError("there are no pictures in it")
