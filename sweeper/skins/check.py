"""Try every picture of a skin, and say what it supplies, inherits and ignores."""

from pathlib import Path
from typing import NamedTuple

from sweeper.skins import names
from sweeper.skins.manifest import TEXT_KEYS
from sweeper.skins.palette import Palette
from sweeper.skins.skin import Skin, open_skin, short_name
from sweeper.skins.spelling import closest, picture_meant


class Ignored(NamedTuple):
    name: str
    meant: str | None


class Report(NamedTuple):
    """`inherits` is by the base's name; `adjusted` holds given colours that could not be read."""

    skin: Skin
    supplies: list[str]
    sources: dict[str, str]
    inherits: dict[str, list[str]]
    ignored_files: list[Ignored]
    ignored_keys: list[Ignored]
    adjusted: dict[str, str]


def check_skin(path: Path, home: Path) -> Report:
    """Raises SkinError for the first thing that is broken."""
    return report_on(open_skin(path, home))


def report_on(skin: Skin) -> Report:
    skin.try_pictures()
    own = skin.layers[0]
    supplies = []
    inherits: dict[str, list[str]] = {}
    for name in names.PICTURES:
        layer = skin.supplier(name)
        if layer is own:
            supplies.append(name)
        else:
            inherits.setdefault(short_name(layer.path), []).append(name)
    files = []
    for file in own.ignored:
        meant = picture_meant(file)
        # A second file for a picture that the skin has is a spare, not a misspelling.
        is_spare = names.is_skin_file(file.rpartition("/")[2]) and (
            names.stem_of(meant or "") in supplies
        )
        files.append(Ignored(file, None if is_spare else meant))
    keys = [Ignored(k, closest(k, (*TEXT_KEYS, *Palette._fields))) for k in own.manifest.unknown]
    shown = skin.palette._asdict()
    adjusted = {
        key: shown[key] for key, given in own.manifest.colours.items() if given != shown[key]
    }
    sources = {
        name: (own.files.get(name) or own.files[names.SHEET]).name
        for name in (*names.PICTURES, *names.EXTRAS)
        if own.supplies(name)
    }
    return Report(skin, supplies, sources, inherits, files, keys, adjusted)
