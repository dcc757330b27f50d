"""What one folder, zip or file supplies by itself, before its base fills in the rest."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sweeper.skins import names
from sweeper.skins.decode import check_pixels_in_all, decode_photo, decode_picture
from sweeper.skins.errors import SkinError
from sweeper.skins.find import DEFAULT_SKIN, fingerprint, is_bundled
from sweeper.skins.manifest import Manifest, read_manifest
from sweeper.skins.offer import chosen_set, no_pictures
from sweeper.skins.palette import calmed
from sweeper.skins.sets import PictureSet
from sweeper.skins.sheet import Sheet, read_sheet
from sweeper.skins.source import File, skin_files
from sweeper.skins.suiting import TELLING, base_for_photo, base_for_tiles, colours_of_photo

# With fewer cells than this, pictures under our own names are a change to the default skin.
_LEAST_SET = 4


class Layer(NamedTuple):
    """`files` are those in use, by picture name or else under "sheet" and "skin.toml".

    `base` and `colours` are those of the manifest, or else the ones that suit the pictures.
    """

    path: Path
    manifest: Manifest
    files: dict[str, File]
    sheet: Sheet | None
    decoded: dict[str, Image.Image]
    colours: dict[str, str]
    base: str | None = None
    fingerprint: str = ""
    ignored: tuple[str, ...] = ()

    def supplies(self, name: str) -> bool:
        return name in self.files or (self.sheet is not None and name in self.sheet.pictures)

    def picture(self, name: str) -> Image.Image:
        """It is RGBA, but for the picture of the whole board, which is RGB."""
        if self.sheet and name not in self.files:
            return self.sheet.pictures[name]
        if name not in self.decoded:
            decode = decode_photo if name == names.BOARD else decode_picture
            self.decoded[name] = decode(self.files[name])
        return self.decoded[name]


def read_layer(path: Path, installed: bool, label: str | None = None) -> Layer:
    """`label` names one of several sets of pictures."""
    # Taken first: a file that changes while it is read must not pass for unchanged later.
    state = fingerprint(path)
    files = skin_files(path)
    found = chosen_set(files, path, label)
    layer = make_layer(path, _inside(found), installed)
    if not layer.files.keys() - {names.MANIFEST} and not (layer.colours or layer.manifest.base):
        raise no_pictures(files).at(file=path)
    in_use = {file.name for file in found.files.values()}
    ignored = [_within(found.folder, file.name) for file in files if file.name not in in_use]
    return layer._replace(fingerprint=state, ignored=tuple(ignored))


def make_layer(path: Path, files: dict[str, File], installed: bool = False) -> Layer:
    """An installed skin with only our own names has no limit on its pixels in all, and its base
    is not guessed. Such a skin may be older than these rules, and must keep its look.
    """
    manifest = read_manifest(files[names.MANIFEST]) if names.MANIFEST in files else Manifest({})
    sheet = read_sheet(files[names.SHEET]) if names.SHEET in files else None
    layer = Layer(path, manifest, files, sheet, {}, manifest.colours)
    if is_bundled(path):
        return layer
    tiles = {name: file for name, file in files.items() if name in names.PICTURES}
    is_foreign = any(names.role_of(file.base) != name for name, file in tiles.items())
    if is_foreign or not installed:
        try:
            check_pixels_in_all(tiles.values())
        except SkinError as error:
            raise error.at(file=path) from None
    base, colours = DEFAULT_SKIN, {}
    if names.BOARD in files:
        small = decode_photo(files[names.BOARD], 64)
        base, colours = base_for_photo(small), colours_of_photo(small)
    elif sheet and sheet.panel:
        base, colours = "classic", {"window": calmed(sheet.panel)}
    elif sheet or (names.MANIFEST not in files and _is_a_set(tiles, is_foreign, installed)):
        base = base_for_tiles({n: layer.picture(n) for n in TELLING if layer.supplies(n)})
    return layer._replace(base=manifest.base or base, colours=colours | manifest.colours)


def _is_a_set(tiles: dict[str, File], is_foreign: bool, installed: bool) -> bool:
    count = len(tiles.keys() & set(names.CELLS))
    return count > 1 if is_foreign else count >= _LEAST_SET and not installed


def _inside(found: PictureSet) -> dict[str, File]:
    return {
        n: file._replace(name=_within(found.folder, file.name)) for n, file in found.files.items()
    }


def _within(folder: str, name: str) -> str:
    return name.removeprefix(f"{folder}/")
