"""Add, copy, edit, rename, remove and export the player's skins."""

import contextlib
import io
import json
import os
import re
import shutil
import zipfile
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from sweeper.errors import SweeperError, excerpt
from sweeper.files import file_error, move, remove, write_atomically
from sweeper.skins import names
from sweeper.skins.drawing import encode
from sweeper.skins.files import by_role, skin_files
from sweeper.skins.find import (
    FORMER_NAMES,
    SkinEntry,
    SkinError,
    find_base,
    find_by_name,
    former_names,
    is_installed,
    list_skins,
    name_key,
    short_name,
    skins_folder,
)
from sweeper.skins.importer import SHEET, Draft, convert, converted_file, read_source
from sweeper.skins.library import named_base, open_skin, read_layer
from sweeper.skins.manifest import read_manifest, with_settings
from sweeper.skins.render import is_pixel_art, looks_like_pixel_art
from sweeper.skins.skin import Skin, make_layer, stack

# These are the rules of Windows. They hold everywhere, so that a skin can be handed to anyone.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME = 60
_CREDITS = re.compile(r"(?i)(readme|licen[cs]e|copying|credits|authors)(\.txt|\.md)?")


def skin_of(draft: Draft, home: Path) -> Skin:
    """The skin that a draft would make."""
    return stack(make_layer(draft.path, draft.roles()), home, read_layer)


def add_draft(draft: Draft, name: str, home: Path, *, whole: bool = False) -> SkinEntry:
    """Install a draft as a new skin. If `whole`, it gets copies of the pictures of its bases."""
    skin = skin_of(draft, home)
    skin.check_files()
    _check_new_name(name, home)
    base = skin.layers[0].base or ""
    if not find_by_name(base, skins_folder(home)):
        raise SkinError("add its base skin “{name}” first", name=excerpt(base)).at(file=draft.path)
    return _install(name, _whole_copy(skin, name) if whole else convert(draft), draft.path, home)


def new_skin(name: str, original: Path, home: Path) -> SkinEntry:
    """A folder to edit, with all the pictures of another skin and a skin.toml that explains."""
    name = name.strip()
    _check_new_name(name, home)
    return _install(name, _whole_copy(open_skin(original, home), name), original, home)


def is_editable(draft: Draft, home: Path) -> bool:
    """Whether a draft was read from an installed folder of ours. Other files are never altered."""
    return (
        is_installed(draft.path, home)
        and draft.path.is_dir()
        and all(
            not file.folder
            and (names.role_of(file.name) == role or names.stem_of(file.name) == SHEET)
            for role, file in draft.files.items()
        )
    )


def save_draft(before: Draft, draft: Draft, name: str | None, home: Path) -> SkinEntry:
    """Write what has changed into the folder that `before` was read from, and then rename it."""
    path, old, new = draft.path, before.files, draft.roles()
    if name is not None:
        _check_rename(path, name, home)
    skin_of(draft, home).check_files()
    # A sheet would go on supplying a piece that was dropped, so it gives way to its other pieces.
    sheets = {file.name for file in old.values() if file.is_derived and old.keys() - new.keys()}
    changed = {role for role in old | new if sheets or old.get(role) is not new.get(role)}
    if not sheets and draft.settings == before.settings:
        changed.discard(names.MANIFEST)
    written = dict(converted_file(role, new[role]) for role in changed & new.keys())
    outdated = [file.name for file in skin_files(path) if names.role_of(file.name) in changed]
    with _refusing(path):
        for file, data in written.items():
            write_atomically(path / file, data)
        for file in {*outdated, *sheets}:
            # Where letter case makes no difference, the old name may be that of a new file.
            if (path / file).exists() and not any(
                map((path / file).samefile, map(path.joinpath, written))
            ):
                remove(path / file)
    if name is not None:
        path = rename_skin(path, name, home)
    return next(skin for skin in list_skins(home) if skin.path.samefile(path))


def rename_skin(path: Path, name: str, home: Path) -> Path:
    """Rename an installed folder. The skins that have it as their base follow.

    All that needs room on the disk comes first, and then the folder is renamed in one step. Until
    every other skin has followed, it also answers to its old name.
    """
    _check_rename(path, name, home)
    users, renamed = _based_on(path, home), path.with_name(name)
    manifest = by_role(skin_files(path)).get(names.MANIFEST)
    titled = manifest if read_manifest(manifest).name else None
    staged = ".renamed.toml"
    with _refusing(path):
        if titled:
            write_atomically(path / staged, with_settings(titled, {"name": name}).read())
        known_as = "\n".join([*former_names(path), path.name])
        write_atomically(path / FORMER_NAMES, known_as.encode(errors="replace"))
        move(path, renamed)
        if titled:
            move(renamed / staged, renamed / titled.name)
    # A skin that cannot be changed, such as a zip, goes on finding its base by the old name.
    with contextlib.suppress(OSError, SweeperError):
        drafts = [read_source(user, home).draft() for user in users]
        editable = [draft for draft in drafts if is_editable(draft, home)]
        for draft in editable:
            file = draft.files[names.MANIFEST]
            write_atomically(draft.path / file.name, with_settings(file, {"base": name}).read())
        if len(editable) == len(users):
            remove(renamed / FORMER_NAMES)
    return renamed


def remove_skin(path: Path, home: Path) -> None:
    """Delete one of the player's skins, broken or not, unless it is the base of another."""
    if not is_installed(path, home):
        raise SkinError(
            "“{name}” is not in your skins folder, so it stays as it is",
            name=excerpt(short_name(path)),
        )
    if users := _based_on(path, home):
        raise SkinError(
            "“{name}” is the base of {others}, which must be removed first",
            name=excerpt(short_name(path)),
            others=excerpt(", ".join(map(short_name, users)), 80),
        )
    with _refusing(path):
        if path.is_dir() and not path.is_symlink():
            # It leaves the list in one step, even if some file in it cannot be deleted.
            hidden = path.with_name(f".removed-{os.urandom(6).hex()}")
            move(path, hidden)
            shutil.rmtree(hidden, ignore_errors=True)
        else:
            remove(path)


def export_skin(path: Path, out: Path, home: Path) -> None:
    """Pack a skin into a zip that needs none of the player's other skins."""
    skin = open_skin(path, home)
    skin.check_files()
    if out.exists() and any(out.samefile(layer.path) for layer in skin.layers):
        raise SkinError("the zip would overwrite the skin itself").at(file=out)
    own = skin.layers[0]
    if len(skin.layers) == 2:
        files = dict(converted_file(role, file) for role, file in own.files.items())
    else:
        files = _whole_copy(skin, skin.title, own.manifest.author)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (_credits(path) | files).items():
            archive.writestr(name, data)
    write_atomically(out, buffer.getvalue())


def suggested_name(draft: Draft, home: Path) -> str:
    last = draft.label.rpartition("/")[2]
    is_sheet = names.is_picture(last)
    return free_name(Path(last).stem if is_sheet else f"{short_name(draft.path)} {last}", home)


def free_name(wish: str, home: Path) -> str:
    name = _safe_name(wish)
    numbered = (f"{name[: _LONGEST_NAME - 5]} {number}" for number in count(2))
    return next(free for free in chain([name], numbered) if not _is_taken(free, home))


def _safe_name(wish: str) -> str:
    name = _FORBIDDEN.sub("-", wish)[:_LONGEST_NAME].strip(". ")
    return "skin" if not name or _DEVICE.fullmatch(name) or names.is_system_file(name) else name


def _is_taken(name: str, home: Path) -> bool:
    folder = skins_folder(home)
    return find_by_name(name, folder) is not None or os.path.lexists(folder / name)


def _check_new_name(name: str, home: Path) -> None:
    if name != _safe_name(name):
        raise SkinError(
            'a name needs 1 to {count} characters, none of < > : " / \\ | ? *,'
            " no dot at either end, and may not be a device such as CON",
            count=_LONGEST_NAME,
        )
    if _is_taken(name, home):
        raise SkinError("there is already a skin named “{name}”", name=name)


def _check_rename(path: Path, name: str, home: Path) -> None:
    if name_key(name) not in map(name_key, [path.name, *former_names(path)]):
        _check_new_name(name, home)


def _based_on(path: Path, home: Path) -> list[Path]:
    users = []
    for skin in list_skins(home):
        with contextlib.suppress(SweeperError):
            if skin.path != path and find_base(named_base(skin.path), skin.path, home) == path:
                users.append(skin.path)
    return users


def _credits(path: Path) -> dict[str, bytes]:
    """The readme and licence files at a path. Of two with one name, the outer one is kept."""
    files = sorted(skin_files(path), key=lambda file: -file.name.count("/"))
    found = {file.base.lower(): file for file in files if _CREDITS.fullmatch(file.base)}
    return {file.base: file.read() for file in found.values()}


def _whole_copy(skin: Skin, name: str, author: str = "") -> dict[str, bytes]:
    """The files of a skin that looks the same and has a bundled one as its base."""
    wanted, kept = [*names.PICTURES, *skin.extras], skin.sounds
    if names.BOARD in wanted:
        # A base's covered cell would hide the photograph, its marks would lose their badges,
        # and its well would no longer follow the window.
        beneath = skin.layers[skin.layers.index(skin.supplier(names.BOARD)) + 1 :]
        lent = [p for p in ("covered", "block-empty", *names.MARKS) if skin.supplier(p) in beneath]
        wanted = [each for each in wanted if each not in (names.BOARD, *lent)]
        kept.append(names.BOARD)
    files = dict(converted_file(role, skin.supplier(role).files[role]) for role in kept)
    files |= {f"{each}.png": encode(skin.supplier(each).picture(each)) for each in wanted}
    return files | {names.MANIFEST: _explained_manifest(skin, name, author, wanted).encode()}


def _explained_manifest(skin: Skin, name: str, author: str, pictures: list[str]) -> str:
    *own_layers, bundled = skin.layers
    images = {each: skin.supplier(each).picture(each) for each in pictures}
    ways = {each: is_pixel_art(image, skin.supplier(each)) for each, image in images.items()}
    guessed = all(ways[each] == looks_like_pixel_art(image) for each, image in images.items())
    lines = [
        "# Change a picture or a line below, save, and the game shows it at once.",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        f"author = {json.dumps(author, ensure_ascii=False)}",
        "",
        "# Pictures that you delete, and colours that you leave out, come from this skin.",
        f'base = "{bundled.path.name}"',
        "",
        '# "pixel" keeps pixels square and "smooth" blends them. Left out, it suits each picture.',
        f'{"# " if guessed else ""}scaling = "{"pixel" if ways["0"] else "smooth"}"',
    ]
    given = {key for layer in own_layers for key in layer.colours}
    if names.BOARD in skin.extras:
        given |= {"window", "accent"}  # They would otherwise be taken from the picture.
        lines += ["", "# These say, in percent, which part of the photograph shows."]
        lines += [f"{key} = {value:g}" for key, value in vars(skin.crop).items()]
    lines += [
        "",
        "# Take the # from the start of a line to set its colour. The others follow suit.",
    ]
    lines.append("[colours]")
    for key, colour in skin.palette._asdict().items():
        lines.append(f'{"" if key in given else "# "}{key} = "{colour}"')
    return "\n".join(lines) + "\n"


def _install(name: str, files: dict[str, bytes], original: Path, home: Path) -> SkinEntry:
    folder = skins_folder(home)
    files = _credits(original) | files
    # Its dot hides the new folder from the list of skins until it is whole.
    hidden = folder / f".adding-{os.urandom(6).hex()}"
    try:
        with _refusing(folder):
            hidden.mkdir(parents=True)
            for file, data in files.items():
                (hidden / file).write_bytes(data)
            move(hidden, folder / name)
    finally:
        shutil.rmtree(hidden, ignore_errors=True)
    return SkinEntry(name, Path(os.path.abspath(folder / name)), False)


@contextlib.contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise file_error(error, path) from error
