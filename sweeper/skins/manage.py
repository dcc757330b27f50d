"""Adds, copies, edits, renames, removes and exports the player's skins."""

import contextlib
import io
import json
import os
import re
import shutil
import zipfile
from itertools import chain, count
from pathlib import Path

from sweeper.errors import SweeperError, excerpt
from sweeper.files import as_file_error, move, remove, write_atomically
from sweeper.skins import find, names
from sweeper.skins.drawing import encode
from sweeper.skins.files import by_role, skin_files
from sweeper.skins.find import SkinEntry, SkinError, is_installed, list_skins, short_name
from sweeper.skins.importer.sheets import SHEET
from sweeper.skins.importer.source import Draft, converted, photo_file, read_source
from sweeper.skins.library import make_skin, named_base, open_skin
from sweeper.skins.manifest import Settings, manifest_of, with_settings
from sweeper.skins.photo import Crop
from sweeper.skins.render import is_pixel_art, looks_like_pixel_art
from sweeper.skins.skin import Skin

# These are the rules of Windows. They hold everywhere, so that a skin can be handed to anyone.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME = 60
_EXPORT_COMMENT = b"A skin for Sweeper"
_CREDITS = re.compile(r"(?i)(readme|licen[cs]e|copying|credits|authors)(\.txt|\.md)?")


def skin_of(draft: Draft, home: Path) -> Skin:
    """Make the skin of a draft, and refuse it if any file is broken."""
    return make_skin(draft.path, draft.roles(), home).checked()


def add_draft(draft: Draft, name: str, home: Path, *, whole: bool = False) -> SkinEntry:
    """Install a draft as a new skin. If `whole`, it gets copies of the pictures of its bases."""
    skin = skin_of(draft, home)
    _check_name(name, home)
    if (base := skin.manifest.base) and not find.find_by_name(base, find.skins_folder(home)):
        raise SkinError("add its base skin “{name}” first", name=excerpt(base)).at(file=draft.path)
    files = _whole_copy(skin, name) if whole else converted(skin.files)
    return _install(name, files, draft.path, home)


def new_skin(name: str, original: Path, home: Path) -> SkinEntry:
    """Make a folder with all the pictures of another skin, and a skin.toml that explains."""
    name = name.strip()
    _check_name(name, home)
    return _install(name, _whole_copy(open_skin(original, home), name), original, home)


def is_editable(draft: Draft, home: Path) -> bool:
    """Only an installed folder with our names is ever altered."""
    others = [file for role, file in draft.files.items() if names.role_of(file.name) != role]
    is_ours = all(names.stem_of(file.name) == SHEET for file in others)
    return is_ours and is_installed(draft.path, home) and draft.path.is_dir()


def save_draft(before: Draft, draft: Draft, name: str | None, home: Path) -> SkinEntry:
    """Write what has changed into the folder that `before` was read from, and then rename it."""
    path, old, new = draft.path, before.files, draft.roles()
    if name is not None:
        _check_name(name, home, path)
    skin_of(draft, home)
    # A sheet would go on supplying a piece that was dropped, so it gives way to its other pieces.
    sheets = {file.name for file in old.values() if file.is_derived and old.keys() - new.keys()}
    changed = {role for role in old | new if sheets or old.get(role) is not new.get(role)}
    if not sheets and draft.settings == before.settings:
        changed.discard(names.MANIFEST)
    written = converted({role: new[role] for role in changed & new.keys()})
    outdated = [file.name for file in skin_files(path) if names.role_of(file.name) in changed]
    with as_file_error(path):
        for file, data in written.items():
            write_atomically(path / file, data)
        fresh = [path / file for file in written]
        for stale in map(path.joinpath, {*outdated, *sheets}):
            # Where letter case makes no difference, the old name may be that of a new file.
            if stale.exists() and not any(map(stale.samefile, fresh)):
                remove(stale)
    if name is not None:
        path = rename_skin(path, name, home)
    return next(skin for skin in list_skins(home) if skin.path.samefile(path))


def rename_skin(path: Path, name: str, home: Path) -> Path:
    """Rename an installed folder. The skins that have it as their base follow.

    Moving the folder is the one step that counts. Two small files, which are written before it,
    stand in for the changes to each skin.toml until those have been made.
    """
    _check_name(name, home, path)
    users, renamed = _based_on(path, home), path.with_name(name)
    title = manifest_of(by_role(skin_files(path))).name
    known_as = "\n".join([*find.former_names(path), path.name])
    with as_file_error(path):
        write_atomically(path / find.former_title_file(name), title.encode())
        write_atomically(path / find.FORMER_NAMES, known_as.encode(errors="replace"))
        move(path, renamed)
    with contextlib.suppress(OSError, SweeperError):
        if title:
            _change_manifest(renamed, {"name": name})
        remove(renamed / find.former_title_file(name))
        # A skin that cannot be changed, such as a zip, goes on finding its base by the old name.
        editable = [user for user in users if is_editable(read_source(user, home).draft(), home)]
        for user in editable:
            _change_manifest(user, {"base": name})
        if editable == users:
            remove(renamed / find.FORMER_NAMES)
    return renamed


def _change_manifest(folder: Path, settings: Settings) -> None:
    files = by_role(skin_files(folder))
    edited = with_settings(files, settings)
    manifest_of(edited)  # A file that the edit has spoilt is never written.
    write_atomically(folder / files[names.MANIFEST].name, edited[names.MANIFEST].read())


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
    with as_file_error(path):
        if path.is_dir() and not path.is_symlink():
            # It leaves the list in one step, even if some file in it cannot be deleted.
            hidden = path.with_name(f".removed-{os.urandom(6).hex()}")
            move(path, hidden)
            shutil.rmtree(hidden, ignore_errors=True)
        else:
            remove(path)


def export_skin(path: Path, out: Path, home: Path) -> None:
    """Pack a skin into a zip that needs none of the player's other skins."""
    skin = open_skin(path, home).checked()
    if out.exists() and any(out.samefile(layer.path) for layer in skin.layers):
        raise SkinError("the zip would overwrite the skin itself").at(file=out)
    # Whoever gets the zip must not see the parts of a photograph that the player zoomed away.
    cut = names.BOARD in skin.extras and skin.crop.zoom > 100
    if len(skin.layers) == 2 and not cut:
        files = converted(with_settings(skin.files, {"name": skin.title}))
    else:
        files = _whole_copy(skin, skin.title, skin.manifest.author, cut=cut)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _EXPORT_COMMENT
        for name, data in (_credits(path) | files).items():
            archive.writestr(name, data)
    write_atomically(out, buffer.getvalue())


def suggested_name(draft: Draft, home: Path) -> str:
    """An export keeps its name, whatever its file is called. Other skins are named as they lie."""
    with contextlib.suppress(OSError), draft.path.open("rb") as file:
        file.seek(-len(_EXPORT_COMMENT), os.SEEK_END)  # A zip ends with its comment.
        if file.read() == _EXPORT_COMMENT:
            return free_name(manifest_of(draft.files).name, home)
    last = draft.chosen.label.rpartition("/")[2] if draft.chosen else ""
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
    folder = find.skins_folder(home)
    return find.find_by_name(name, folder) is not None or os.path.lexists(folder / name)


def _check_name(name: str, home: Path, renamed: Path | None = None) -> None:
    """Refuse a name that is unfit or taken. A skin that is renamed may have its own again."""
    own = [renamed.name, *find.former_names(renamed)] if renamed else []
    if find.name_key(name) in map(find.name_key, own):
        return
    if name != _safe_name(name):
        raise SkinError(
            'a name needs 1 to {count} characters, none of < > : " / \\ | ? *,'
            " no dot at either end, and may not be a device such as CON",
            count=_LONGEST_NAME,
        )
    if _is_taken(name, home):
        raise SkinError("there is already a skin named “{name}”", name=name)


def _based_on(path: Path, home: Path) -> list[Path]:
    users = []
    for skin in list_skins(home):
        with contextlib.suppress(SweeperError):
            if skin.path != path and find.find_base(named_base(skin.path), skin.path, home) == path:
                users.append(skin.path)
    return users


def _credits(path: Path) -> dict[str, bytes]:
    """Read the readme and licence files at a path. Of two with one name, the outer one is kept."""
    files = sorted(skin_files(path), key=lambda file: -file.name.count("/"))
    found = {file.base.lower(): file for file in files if _CREDITS.fullmatch(file.base)}
    return {file.base: file.read() for file in found.values()}


def _whole_copy(skin: Skin, name: str, author: str = "", *, cut: bool = False) -> dict[str, bytes]:
    """Return the files of a skin that looks the same and has a bundled one as its base."""
    wanted = [*names.PICTURES, *skin.extras]
    if names.BOARD in wanted:
        # A base's covered cell would hide the photograph, its marks would lose their badges,
        # and its well would no longer follow the window.
        lent = [p for p in ("covered", "block-empty", *names.MARKS) if not skin.goes_with_photo(p)]
        wanted = [each for each in wanted if each not in (names.BOARD, *lent)]
    files = converted({role: skin.file(role) for role in skin.extras if role == names.BOARD})
    crop = skin.crop
    if cut:
        photo, crop = crop.cut(skin.picture(names.BOARD))
        files = dict([photo_file(photo)])
    files |= skin.sounds | {f"{each}.png": encode(skin.picture(each)) for each in wanted}
    return files | {names.MANIFEST: _explained_manifest(skin, name, author, wanted, crop).encode()}


def _explained_manifest(skin: Skin, name: str, author: str, pictures: list[str], crop: Crop) -> str:
    *own_layers, bundled = skin.layers
    guessed = all(is_pixel_art(skin, p) == looks_like_pixel_art(skin.picture(p)) for p in pictures)
    scaling = "pixel" if is_pixel_art(skin, "0") else "smooth"
    lines = [
        "# Change a picture or a line below, save, and the game shows it at once.",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        f"author = {json.dumps(author, ensure_ascii=False)}",
        "",
        "# Pictures that you delete, and colours that you leave out, come from this skin.",
        f'base = "{bundled.path.name}"',
        "",
        '# "pixel" keeps pixels square and "smooth" blends them. Left out, it suits each picture.',
        f'{"# " if guessed else ""}scaling = "{scaling}"',
    ]
    given = {key for layer in own_layers for key in layer.colours}
    if names.BOARD in skin.extras:
        given |= {"window", "accent"}  # They would otherwise be taken from the picture.
        lines += ["", "# These say, in percent, which part of the photograph shows."]
        lines += [f"{key} = {value:g}" for key, value in crop._asdict().items()]
    hint = "# Take the # from the start of a line to set its colour. The others follow suit."
    lines += ["", hint, "[colours]"]
    for key, colour in skin.palette._asdict().items():
        lines.append(f'{"" if key in given else "# "}{key} = "{colour}"')
    return "\n".join(lines) + "\n"


def _install(name: str, files: dict[str, bytes], original: Path, home: Path) -> SkinEntry:
    folder = find.skins_folder(home)
    files = _credits(original) | files
    # Its dot hides the new folder from the list of skins until it is whole.
    hidden = folder / f".adding-{os.urandom(6).hex()}"
    try:
        with as_file_error(folder):
            hidden.mkdir(parents=True)
            for file, data in files.items():
                (hidden / file).write_bytes(data)
            move(hidden, folder / name)
    finally:
        shutil.rmtree(hidden, ignore_errors=True)
    return SkinEntry(name, Path(os.path.abspath(folder / name)), False)
