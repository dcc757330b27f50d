"""Loads a folder of files with our names, on top of the folders of its bases."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image

from sweeper.errors import excerpt
from sweeper.skins import find
from sweeper.skins.files import Roles, check_file, picture_of
from sweeper.skins.find import SkinError, short_name
from sweeper.skins.manifest import Manifest, read_manifest
from sweeper.skins.names import BOARD, COUNTER, EXTRAS, FRAME, MANIFEST, PICTURES, SOUND_FILES
from sweeper.skins.palette import Palette, derive_palette
from sweeper.skins.photo import Crop, base_for_photo, colours_of_photo

_MAX_LAYERS = 16


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer is what one skin supplies by itself, before its base fills in the rest.

    `base` and `colours` are those of the manifest, or else the ones that suit its photograph.
    """

    path: Path
    files: Roles
    manifest: Manifest
    base: str | None
    colours: dict[str, str]


def make_layer(path: Path, files: Roles) -> Layer:
    manifest = read_manifest(files.get(MANIFEST))
    if find.is_bundled(path):
        return Layer(path, files, manifest, None, manifest.colours)
    base, colours = find.DEFAULT_SKIN, {}
    if BOARD in files:
        small = picture_of(files[BOARD], BOARD, 64)
        base, colours = base_for_photo(small), colours_of_photo(small)
    colours |= manifest.colours
    return Layer(path, files, manifest, manifest.base or base, colours)


@dataclass(frozen=True, eq=False)
class Skin:
    """The skin's own layer comes first, and a bundled skin's, which is complete, last."""

    layers: list[Layer]
    palette: Palette

    @property
    def own(self) -> Layer:
        return self.layers[0]

    @property
    def title(self) -> str:
        path, name = self.own.path, self.own.manifest.name
        return name if name and name != find.former_title(path) else short_name(path)

    def supplier(self, name: str) -> Layer:
        for layer in self.layers:
            if name in layer.files:
                return layer
        raise _reinstall(self.layers[-1].path / f"{name}.png")

    def picture(self, name: str) -> Image.Image:
        return picture_of(self.supplier(name).files[name], name)

    @cached_property
    def extras(self) -> tuple[str, ...]:
        """Each is left out when a nearer layer replaces what it was drawn to go with."""
        found = []
        for name in EXTRAS:
            deciding = (
                each for each in self.layers if name in each.files or _displaces(each, name)
            )
            if name in next(deciding, self.own).files:
                found.append(name)
        return tuple(found)

    @property
    def sounds(self) -> list[str]:
        return [name for name in SOUND_FILES if any(name in each.files for each in self.layers)]

    def goes_with_photo(self, name: str) -> bool:
        """Tell whether a picture was drawn for the photograph, or comes from a base beneath it."""
        return self.layers.index(self.supplier(name)) <= self.layers.index(self.supplier(BOARD))

    @property
    def crop(self) -> Crop:
        """The layers beneath the photograph's have no say, as they speak of another one."""
        above = self.layers[self.layers.index(self.supplier(BOARD)) :: -1]
        return Crop(**{k: v for layer in above for k, v in layer.manifest.percents.items()})

    def checked(self) -> "Skin":
        """Raise SweeperError unless every file in use can be read. Bundled ones are trusted."""
        for name in (*PICTURES, *self.extras, *self.sounds):
            if (layer := self.supplier(name)) is not self.layers[-1]:
                check_file(name, layer.files[name])
        return self


def _displaces(layer: Layer, extra: str) -> bool:
    if extra == FRAME:
        return "window" in layer.colours
    return {BOARD: "covered", COUNTER: "digit-0"}[extra] in layer.files


def stack(own: Layer, home: Path, read_layer: Callable[[Path, Path], Layer]) -> Skin:
    """Put a layer on its bases. `read_layer` gets the path of each, and the data directory."""
    layers = [own]
    while base := layers[-1].base:
        try:
            base_path = _base_path(base, layers, home)
        except SkinError as error:
            manifest = layers[-1].files.get(MANIFEST)
            raise error.at(file=manifest.place if manifest else layers[-1].path) from None
        layers.append(read_layer(base_path, home))
    if layers[-1].colours.keys() != set(Palette._fields):
        raise _reinstall(layers[-1].path / MANIFEST)
    palette = Palette(**layers[-1].colours)
    for layer in reversed(layers[:-1]):
        palette = derive_palette(palette, layer.colours)
    return Skin(layers, palette)


def _base_path(base: str, layers: list[Layer], home: Path) -> Path:
    path = find.find_base(base, layers[-1].path, home)
    if path is None:
        raise SkinError("the base skin “{name}” is not installed", name=excerpt(base))
    paths = [layer.path for layer in layers]
    if path in paths:
        loop = " → ".join(map(short_name, [*paths[paths.index(path) :], path]))
        raise SkinError("the base skins form a loop: {loop}", loop=loop)
    if len(layers) > _MAX_LAYERS:
        raise SkinError("a skin may stand on {count} base skins at most", count=_MAX_LAYERS)
    return path


def _reinstall(path: Path) -> SkinError:
    return SkinError("a bundled skin is damaged; install Sweeper again").at(file=path)
