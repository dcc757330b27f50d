"""A skin before it is added or saved: its files by role, and the settings to write."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from sweeper.skins import names
from sweeper.skins.decode import USEFUL_SIDE, measure, picture_of
from sweeper.skins.drawing import encode
from sweeper.skins.files import MAX_PHOTO_BYTES, File, Roles
from sweeper.skins.find import DEFAULT_SKIN, SkinError
from sweeper.skins.importer.tile import base_for_tiles
from sweeper.skins.manifest import Settings, with_settings
from sweeper.skins.skin import make_layer


@dataclass(frozen=True)
class Draft:
    path: Path
    files: Roles = field(default_factory=dict)
    settings: Settings = field(default_factory=dict)
    """These are written over the author's skin.toml, or into a new one."""
    label: str = ""
    """It names the set, if the path holds several."""
    guesses_base: bool = False
    left_out: dict[str, SkinError] = field(default_factory=dict)
    """Why some files were not taken, by their names."""
    uncut: File | None = None
    """A sheet in an unknown layout, whose pieces the player must assign."""

    def roles(self) -> Roles:
        """The files, with the settings written into the skin.toml."""
        settings = dict(self.settings)
        if self.guesses_base and names.BOARD not in self.files:
            cells = {r: picture_of(file) for r, file in self.files.items() if r in names.CELLS}
            if (base := base_for_tiles(cells)) != DEFAULT_SKIN:
                settings.setdefault("base", base)
        if not settings:
            return self.files
        return self.files | {
            names.MANIFEST: with_settings(self.files.get(names.MANIFEST), settings)
        }

    def with_picture(self, role: str, file: File | None) -> "Draft":
        # The skin's own covered cell would hide a new photograph.
        is_new_photo = file and role == names.BOARD and role not in self.files
        dropped = (role, "covered") if is_new_photo else (role,)
        files = {each: old for each, old in self.files.items() if each not in dropped}
        return replace(self, files=files | {role: file} if file else files)

    def with_settings(self, **settings: str | int) -> "Draft":
        return replace(self, settings={**self.settings, **settings})


def convert(draft: Draft) -> dict[str, bytes]:
    """The files of a folder with our names. A broken one is refused under its original name."""
    layer = make_layer(draft.path, draft.roles())
    for role in layer.files:
        layer.check(role)
    return dict(converted_file(role, file) for role, file in layer.files.items())


def converted_file(role: str, file: File) -> tuple[str, bytes]:
    """A file's name and contents in our folder. A large picture is reduced here, once."""
    if not names.is_drawn(role):
        return role, file.read()
    if role == names.BOARD:
        if names.role_of(file.base) == role:
            return file.base, file.read(MAX_PHOTO_BYTES)
        jpeg = encode(picture_of(file, role), "JPEG", quality=92, subsampling=0)
        return f"{names.stem_for(role)}.jpg", jpeg
    if min(measure(file)) >= 2 * USEFUL_SIDE:
        return f"{role}.png", encode(picture_of(file))
    keeps_suffix = names.is_picture(file.name) and not file.is_derived
    return role + (Path(file.name).suffix.lower() if keeps_suffix else ".png"), file.read()
