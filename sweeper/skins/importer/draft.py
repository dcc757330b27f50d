"""A draft is a skin before it is added or saved. `converted` makes a folder's files of it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from sweeper.skins import names
from sweeper.skins.drawing import encode
from sweeper.skins.files import (
    MAX_PHOTO_BYTES,
    USEFUL_SIDE,
    File,
    Roles,
    measure,
    picture_of,
    sound_of,
)
from sweeper.skins.find import DEFAULT_SKIN, SkinError
from sweeper.skins.importer.tile import Tile, base_for_tiles
from sweeper.skins.manifest import Settings, manifest_of, with_settings
from sweeper.skins.photo import gentlest_base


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
    """It says why some files were not taken, by their names."""
    uncut: File | None = None
    """The player must assign the pieces of this sheet, whose layout is unknown."""

    def roles(self) -> Roles:
        """Return the files, with the settings written into the skin.toml."""
        settings = dict(self.settings)
        if self.guesses_base and names.BOARD not in self.files:
            cells = {
                r: Tile(picture_of(file)) for r, file in self.files.items() if r in names.CELLS
            }
            if (base := base_for_tiles(cells)) != DEFAULT_SKIN:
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
        if not photo or names.role_of(photo.base) or names.MANIFEST in self.files:
            return self
        return self.with_settings(base=gentlest_base(picture_of(photo, names.BOARD, 64)))

    def with_settings(self, **settings: str | int) -> "Draft":
        return replace(self, settings={**self.settings, **settings})


def converted(files: Roles) -> dict[str, bytes]:
    """Return the names and contents of the files in our folder. A broken one is refused."""
    manifest_of(files)
    return dict(_converted(role, file) for role, file in files.items())


def _converted(role: str, file: File) -> tuple[str, bytes]:
    if role in (names.MANIFEST, *names.SOUND_FILES):
        return role, file.read() if role == names.MANIFEST else sound_of(file)
    picture = picture_of(file, role)
    if role == names.BOARD:
        if names.role_of(file.base) == role:
            return file.base, file.read(MAX_PHOTO_BYTES)
        return f"{names.BOARD_STEM}.jpg", encode(picture, "JPEG", quality=92, subsampling=0)
    if min(measure(file)) >= 2 * USEFUL_SIDE:
        return f"{role}.png", encode(picture)  # It was reduced as it was decoded.
    keeps_suffix = names.is_picture(file.name) and not file.is_derived
    return role + (Path(file.name).suffix.lower() if keeps_suffix else ".png"), file.read()
