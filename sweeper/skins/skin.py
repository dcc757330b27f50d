"""A skin is a folder of files with our names, on top of a base that supplies the rest."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image

from sweeper.skins.files import File, Roles
from sweeper.skins.find import SkinError, former_title, short_name
from sweeper.skins.manifest import Manifest
from sweeper.skins.names import BOARD, COUNTER, EXTRAS, FRAME, MANIFEST, PICTURES, SOUND_FILES
from sweeper.skins.palette import Palette, derive_palette
from sweeper.skins.photo import Crop


@dataclass(frozen=True, eq=False)
class Skin:
    path: Path
    files: Roles
    manifest: Manifest
    colours: dict[str, str]
    """These are the colours of the manifest, over those that suit the skin's own photograph."""
    base: "Skin | None"
    """Only a bundled skin has none, as it is complete."""

    @property
    def layers(self) -> list["Skin"]:
        """The skin itself comes first, and a bundled one last."""
        return [self, *self.base.layers] if self.base else [self]

    @property
    def title(self) -> str:
        name = self.manifest.name
        return name if name and name != former_title(self.path) else short_name(self.path)

    @cached_property
    def palette(self) -> Palette:
        if self.base:
            return derive_palette(self.base.palette, self.colours)
        if self.colours.keys() != set(Palette._fields):
            raise _reinstall(self.path / MANIFEST)
        return Palette(**self.colours)

    @cached_property
    def extras(self) -> tuple[str, ...]:
        """A base's extra picture is left out if this skin replaces what it goes with."""
        partners = {BOARD: "covered", FRAME: "window", COUNTER: "digit-0"}
        inherited, own = self.base.extras if self.base else (), {*self.files, *self.colours}
        return tuple(n for n in EXTRAS if n in own or (n in inherited and partners[n] not in own))

    @cached_property
    def sounds(self) -> dict[str, bytes]:
        own = {role: self.files[role].sound() for role in SOUND_FILES if role in self.files}
        return self.base.sounds | own if self.base else own

    @property
    def crop(self) -> Crop:
        """A skin with its own photograph ignores its base's crop, which was for another one."""
        inherited = self.base.crop if self.base and BOARD not in self.files else Crop()
        return inherited._replace(**self.manifest.percents)

    def supplier(self, role: str) -> "Skin":
        if role in self.files:
            return self
        if not self.base:
            raise _reinstall(self.path / f"{role}.png")
        return self.base.supplier(role)

    def file(self, role: str) -> File:
        return self.supplier(role).files[role]

    def picture(self, role: str) -> Image.Image:
        return self.file(role).picture(role)

    def goes_with_photo(self, role: str) -> bool:
        """Tell whether a picture was drawn for the photograph, or comes from a base beneath it."""
        return self.supplier(BOARD) in self.supplier(role).layers

    def checked(self) -> "Skin":
        """Read every file in use, or raise SweeperError. The bundled ones are trusted."""
        for role in (*PICTURES, *self.extras):
            if self.supplier(role).base:
                self.picture(role)
        _sounds, _palette = self.sounds, self.palette
        return self


def _reinstall(path: Path) -> SkinError:
    return SkinError("a bundled skin is damaged; install Sweeper again").at(file=path)
