"""Try every file of a skin, and say what it supplies, inherits and ignores."""

from dataclasses import dataclass
from pathlib import Path

from sweeper.skins import names
from sweeper.skins.files import skin_files
from sweeper.skins.find import short_name
from sweeper.skins.importer import Draft, closest, picture_meant
from sweeper.skins.manage import skin_of
from sweeper.skins.manifest import KEYS
from sweeper.skins.skin import Skin


@dataclass(frozen=True)
class Report:
    skin: Skin
    supplies: list[str]
    sources: dict[str, str]
    """The file of each picture and sound that the skin supplies."""
    inherits: dict[str, list[str]]
    """The other pictures, by the name of the base that supplies them."""
    ignored_files: dict[str, str | None]
    """Each comes with the name that was probably meant, and so do `ignored_keys`."""
    ignored_keys: dict[str, str | None]
    left_out: dict[str, str]
    """Why those of the ignored files that were considered were not taken."""
    adjusted: dict[str, str]
    """The colours that are shown in place of given ones that could not be read."""


def check_draft(draft: Draft, home: Path) -> Report:
    """Raises SweeperError for the first thing that is broken."""
    skin = skin_of(draft, home)
    skin.check_files()
    own = skin.layers[0]
    inherits: dict[str, list[str]] = {}
    for name in names.PICTURES:
        if not own.supplies(name):
            inherits.setdefault(short_name(skin.supplier(name).path), []).append(name)
    used = {file.name for file in draft.files.values()}
    folders = {file.folder for file in draft.files.values()}
    prefix = f"{folders.pop()}/" if len(folders) == 1 else ""
    ignored = {}
    for file in skin_files(draft.path):
        if file.name not in used:
            # A file that has our name is a spare or failed a check, and is not misspelt.
            is_spelt_right = names.role_of(file.base) or file.name in draft.left_out
            ignored[file.name.removeprefix(prefix)] = (
                None if is_spelt_right else picture_meant(file.name)
            )
    roles = [
        role for role in (*names.PICTURES, *names.EXTRAS, *names.SOUND_FILES) if own.supplies(role)
    ]
    shown = skin.palette._asdict()
    return Report(
        skin,
        [name for name in names.PICTURES if own.supplies(name)],
        {role: own.files[role].name.removeprefix(prefix) for role in roles},
        inherits,
        ignored,
        {key: closest(key, KEYS) for key in own.manifest.unknown},
        {name.removeprefix(prefix): str(why) for name, why in draft.left_out.items()},
        {key: shown[key] for key, given in own.manifest.colours.items() if given != shown[key]},
    )
