"""What one folder, zip or file supplies by itself, before its base fills in the rest."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sweeper.errors import excerpt
from sweeper.skins import names
from sweeper.skins.decode import decode_picture, svg_error
from sweeper.skins.errors import SkinError
from sweeper.skins.find import DEFAULT_SKIN, fingerprint, is_bundled
from sweeper.skins.manifest import Manifest, read_manifest
from sweeper.skins.sheet import Sheet, read_sheet
from sweeper.skins.source import File, skin_files
from sweeper.skins.spelling import picture_meant


class Layer(NamedTuple):
    """`files` are those in use, by picture name or else under "sheet" and "skin.toml"."""

    path: Path
    fingerprint: str
    manifest: Manifest
    files: dict[str, File]
    sheet: Sheet | None
    ignored: list[str]
    decoded: dict[str, Image.Image]

    @property
    def base(self) -> str | None:
        if is_bundled(self.path):
            return None
        return self.manifest.base or ("classic" if self.sheet else DEFAULT_SKIN)

    @property
    def colours(self) -> dict[str, str]:
        return ({"window": self.sheet.panel} if self.sheet else {}) | self.manifest.colours

    def supplies(self, name: str) -> bool:
        return name in self.files or (self.sheet is not None and name in self.sheet.pictures)

    def picture(self, name: str) -> Image.Image:
        if self.sheet and name not in self.files:
            return self.sheet.pictures[name]
        if name not in self.decoded:
            self.decoded[name] = decode_picture(self.files[name])
        return self.decoded[name]


def read_layer(path: Path) -> Layer:
    # Taken first: a file that changes while it is read must not pass for unchanged later.
    state = fingerprint(path)
    files, elsewhere = skin_files(path)
    used = _by_name(files)
    manifest = read_manifest(used[names.MANIFEST]) if names.MANIFEST in used else Manifest({})
    alone = [file.place for file in files] == [str(path)]
    strangers = [
        file
        for file in files
        if (alone or names.is_picture(file.name)) and not names.is_skin_file(file.name)
    ]
    has_pictures = any(name in used for name in names.PICTURES)
    sheet = None
    if len(strangers) == 1 and not has_pictures:
        sheet = read_sheet(strangers[0])
        if sheet:
            used["sheet"] = strangers[0]
        elif alone or not picture_meant(strangers[0].name):
            used["covered"] = strangers[0]
    elif len(strangers) > 1 and not has_pictures:
        sheet = _only_sheet(strangers, used)
    elif named := [file for file in strangers if names.stem_of(file.name) == "sheet"]:
        sheet = _only_sheet(named, used)
    if not used.keys() - {names.MANIFEST} and not (manifest.colours or manifest.base):
        raise _no_pictures(files).at(file=path)
    in_use = {file.name for file in used.values()}
    ignored = [file.name for file in files if file.name not in in_use] + elsewhere
    return Layer(path, state, manifest, used, sheet, ignored, {})


def _by_name(files: list[File]) -> dict[str, File]:
    used: dict[str, File] = {}
    for file in sorted(files, key=_preference):
        stem = names.stem_of(file.name)
        if names.is_manifest(file.name):
            used.setdefault(names.MANIFEST, file)
        elif stem in names.PICTURES and stem not in used:
            if names.is_svg(file.name):
                raise svg_error(file.place)
            if names.is_picture(file.name):
                used[stem] = file
    return used


def _preference(file: File) -> int:
    suffix, suffixes = "." + file.name.lower().rpartition(".")[2], names.PICTURE_SUFFIXES
    return suffixes.index(suffix) if suffix in suffixes else len(suffixes)


def _only_sheet(candidates: list[File], used: dict[str, File]) -> Sheet | None:
    """A sheet often travels with a screenshot. A whole album is not searched for one."""
    if len(candidates) > 4:
        return None
    sheets = [(file, sheet) for file in candidates if (sheet := read_sheet(file))]
    if len(sheets) > 1:
        found = excerpt(", ".join(file.name for file, _ in sheets), 60)
        refusal = SkinError("this holds several skins ({names}); add them one by one", names=found)
        raise refusal.at(file=Path(candidates[0].place).parent)
    if not sheets:
        return None
    used["sheet"], sheet = sheets[0]
    return sheet


def _no_pictures(files: list[File]) -> SkinError:
    for file in files:
        if names.is_svg(file.name):
            return svg_error(file.place)
    for file in files:
        if not names.is_manifest(file.name) and (meant := picture_meant(file.name)):
            return SkinError(
                "no picture has a name that a skin uses; {name} should probably be {meant}",
                name=excerpt(file.name),
                meant=meant,
            )
    if any(names.is_picture(file.name) for file in files):
        return SkinError("no picture has a name that a skin uses, such as covered.png or flag.png")
    return SkinError("there are no pictures in it")
