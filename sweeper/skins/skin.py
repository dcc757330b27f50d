"""A whole skin: its own layer on top of those of its bases."""

from pathlib import Path
from typing import NamedTuple

from sweeper.errors import excerpt
from sweeper.skins.errors import SkinError
from sweeper.skins.find import find_base, is_installed
from sweeper.skins.layer import Layer, read_layer
from sweeper.skins.names import BOARD, COUNTER, EXTRAS, FRAME, MANIFEST, PICTURES
from sweeper.skins.palette import Palette, derive_palette

_MAX_LAYERS = 16


class Skin(NamedTuple):
    """The skin's own layer comes first, and a bundled skin's, which is complete, last."""

    layers: list[Layer]
    palette: Palette

    @property
    def title(self) -> str:
        own = self.layers[0]
        return own.manifest.name or short_name(own.path)

    def supplier(self, name: str) -> Layer:
        for layer in self.layers:
            if layer.supplies(name):
                return layer
        raise _reinstall(self.layers[-1].path / f"{name}.png")

    @property
    def extras(self) -> tuple[str, ...]:
        """Each is left out when a nearer layer replaces what it was drawn to go with."""
        found = []
        for name in EXTRAS:
            for layer in self.layers:
                if layer.supplies(name):
                    found.append(name)
                if layer.supplies(name) or _displaces(layer, name):
                    break
        return tuple(found)

    def try_pictures(self) -> None:
        """Raise SkinError unless every picture in use can be decoded. Bundled ones are trusted."""
        for name in (*PICTURES, *self.extras):
            if (layer := self.supplier(name)) is not self.layers[-1]:
                layer.picture(name)


def _displaces(layer: Layer, extra: str) -> bool:
    if extra == FRAME:
        return "window" in layer.colours
    return layer.supplies({BOARD: "covered", COUNTER: "digit-0"}[extra])


def short_name(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def open_skin(path: Path, home: Path) -> Skin:
    """Read a skin's lists and settings. Its pictures are decoded when they are asked for."""
    return on_its_bases(read_layer(path, is_installed(path, home)), home)


def on_its_bases(own: Layer, home: Path) -> Skin:
    layers = [own]
    while base := layers[-1].base:
        try:
            base_path = _base_path(base, layers, home)
        except SkinError as error:
            manifest = layers[-1].files.get(MANIFEST)
            raise error.at(file=manifest.place if manifest else layers[-1].path) from None
        layers.append(read_layer(base_path, is_installed(base_path, home)))
    if layers[-1].colours.keys() != set(Palette._fields):
        raise _reinstall(layers[-1].path / MANIFEST)
    palette = Palette(**layers[-1].colours)
    for layer in reversed(layers[:-1]):
        palette = derive_palette(palette, layer.colours)
    return Skin(layers, palette)


def _base_path(base: str, layers: list[Layer], home: Path) -> Path:
    path = find_base(base, layers[-1].path, home)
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
