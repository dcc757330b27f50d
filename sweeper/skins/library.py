"""Opens the skin at a path: a folder of ours as it lies, and anything else as its conversion."""

from collections.abc import Sequence
from pathlib import Path

from sweeper.errors import excerpt
from sweeper.files import as_file_error
from sweeper.skins import cache, find, names
from sweeper.skins.files import Roles, by_role, in_memory, skin_files
from sweeper.skins.find import SkinError, find_base, is_bundled
from sweeper.skins.manifest import manifest_of
from sweeper.skins.photo import base_for_photo, colours_of_photo
from sweeper.skins.skin import Skin

_MAX_BASES = 16
_ALL_PICTURES = (*names.OFFERED_SUFFIXES, *names.SVG_SUFFIXES)


def open_skin(path: Path, home: Path) -> Skin:
    """Read a skin's lists and settings. Its pictures are decoded when they are asked for."""
    return make_skin(path, _files_at(path, home), home)


def make_skin(path: Path, files: Roles, home: Path, above: Sequence[Path] = ()) -> Skin:
    """Put some files on their base. `above` are the skins that in turn stand on this one."""
    manifest = manifest_of(files)
    if is_bundled(path):
        return Skin(path, files, manifest, manifest.colours, None)
    name, colours = find.DEFAULT_SKIN, {}
    if names.BOARD in files:
        small = files[names.BOARD].picture(names.BOARD, 64)
        name, colours = base_for_photo(small), colours_of_photo(small)
    place = files[names.MANIFEST].place if names.MANIFEST in files else path
    with as_file_error(place):
        beneath = _base_path(manifest.base or name, [*above, path], home)
    base = make_skin(beneath, _files_at(beneath, home), home, [*above, path])
    return Skin(path, files, manifest, colours | manifest.colours, base)


def named_base(path: Path) -> str:
    """Read which base the skin.toml at a path names, without opening a picture."""
    found = [file for file in skin_files(path) if file.role == names.MANIFEST]
    outermost = min(found, key=lambda file: len(file.folder), default=None)
    return manifest_of({names.MANIFEST: outermost}).base if outermost else ""


def _base_path(name: str, above: list[Path], home: Path) -> Path:
    path = find_base(name, above[-1], home)
    if path is None:
        raise SkinError("the base skin “{name}” is not installed", name=excerpt(name))
    if path in above:
        loop = " → ".join(map(find.short_name, [*above[above.index(path) :], path]))
        raise SkinError("the base skins form a loop: {loop}", loop=loop)
    if len(above) > _MAX_BASES:
        raise SkinError("a skin may stand on {count} base skins at most", count=_MAX_BASES)
    return path


def _files_at(path: Path, home: Path) -> Roles:
    if is_bundled(path):
        return by_role(skin_files(path))
    if path.is_dir() and find.is_installed(path, home):
        files = skin_files(path)
        pictures = (file for file in files if file.name.lower().endswith(_ALL_PICTURES))
        if (roles := by_role(files)) and all(file.role and not file.folder for file in pictures):
            base = manifest_of(roles).base
            if not base or find_base(base, path, home):
                return roles

    def convert() -> dict[str, bytes]:
        # Most launches open a skin of ours, and need none of the importer.
        from sweeper.skins.importer.source import converted, read_source

        return converted(read_source(path, home).draft().roles())

    made = cache.cached(home, f"converted {path}", find.fingerprint(path), convert)
    return by_role(in_memory(name, f"{path}/{name}", data) for name, data in made.items())
