"""Opens the skin at a path: a folder of ours as it lies, and anything else as its conversion."""

from pathlib import Path

from sweeper.skins import cache, names
from sweeper.skins.files import File, by_role, in_memory, skin_files
from sweeper.skins.find import find_base, fingerprint, is_bundled, is_installed
from sweeper.skins.manifest import read_manifest
from sweeper.skins.skin import Layer, Skin, make_layer, stack


def open_skin(path: Path, home: Path) -> Skin:
    """Read a skin's lists and settings. Its pictures are decoded when they are asked for."""
    return stack(read_layer(path, home), home, read_layer)


def read_layer(path: Path, home: Path) -> Layer:
    if path.is_dir() and (is_bundled(path) or is_installed(path, home)):
        files = skin_files(path)
        if is_bundled(path) or (by_role(files) and not any(map(_is_foreign, files))):
            layer = make_layer(path, by_role(files))
            if not layer.base or find_base(layer.base, path, home):
                return layer
    converted = _converted(path, home).items()
    return make_layer(path, by_role(in_memory(n, f"{path}/{n}", d) for n, d in converted))


def named_base(path: Path) -> str:
    """Read which base the skin.toml at a path names, without opening a picture."""
    manifests = (file for file in skin_files(path) if names.is_manifest(file.base))
    return read_manifest(min(manifests, key=lambda file: len(file.folder), default=None)).base


def _is_foreign(file: File) -> bool:
    is_picture = names.is_picture(file.name) or names.is_unreadable_picture(file.name)
    return is_picture and (bool(file.folder) or not names.role_of(file.name))


def _converted(path: Path, home: Path) -> dict[str, bytes]:
    """Return the files that the importer makes. They are kept until the original changes."""
    key, state = f"converted {path}", fingerprint(path)
    if entry := cache.fetch(home, key, state):
        return entry.parts
    # Most launches open a skin of ours, and need none of the importer.
    from sweeper.skins.importer import convert, read_source

    files = convert(read_source(path, home).draft())
    cache.store(home, key, state, cache.Entry({}, files))
    return files
