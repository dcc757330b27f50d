"""Put a skin among the player's own: whole, or not at all."""

import io
import json
import os
import re
import shutil
from itertools import chain, count
from pathlib import Path

from PIL import Image

from sweeper.errors import excerpt
from sweeper.files import file_error, move
from sweeper.skins import names
from sweeper.skins.check import Report, report_on
from sweeper.skins.decode import USEFUL_SIDE, encode_png, measure
from sweeper.skins.errors import SkinError
from sweeper.skins.find import DEFAULT_SKIN, SkinEntry, find_by_name, is_installed, skins_folder
from sweeper.skins.layer import Layer, make_layer, read_layer
from sweeper.skins.manifest import with_settings
from sweeper.skins.render import is_pixel_art, looks_like_pixel_art
from sweeper.skins.skin import Skin, on_its_bases, open_skin, short_name
from sweeper.skins.source import MAX_PHOTO_BYTES, as_skin_error, is_lone, skin_files

# The rules of Windows, on every system, so that a skin can be handed to anyone.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME = 60
_CREDITS = re.compile(r"(?i)(readme|licen[cs]e|copying|credits|authors)(\.txt|\.md)?")


def add_skin(
    path: Path, home: Path, role: str | None = None, label: str | None = None
) -> tuple[SkinEntry, Report]:
    """Install a picture, sheet, zip or folder as a clean folder, under a name that is free.

    `role` is what a single picture is to be, and `label` names one of several sets.
    """
    if role:
        files = skin_files(path)
        if not is_lone(files, path):
            raise SkinError("only a single picture can be given a role").at(file=path)
        own = make_layer(path, {role: files[0]})
    else:
        own = read_layer(path, is_installed(path, home), label)
    report = report_on(on_its_bases(own, home))
    if is_installed(path, home) and not role and not label:
        raise SkinError("this skin is already installed").at(file=path)
    return add_layer(own, free_name(suggested_name(path, label or ""), home), home), report


def add_layer(own: Layer, name: str, home: Path) -> SkinEntry:
    check_new_name(name, home)
    if own.base and not find_by_name(own.base, skins_folder(home)):
        refusal = SkinError("add its base skin “{name}” first", name=excerpt(own.base))
        raise refusal.at(file=own.path)
    return install_files(name, clean_files(own), home)


def clean_files(own: Layer) -> dict[str, bytes]:
    """The files of a folder that looks the same: all under our own names, with the credits."""
    files = dict(_clean_file(own, name) for name in own.files)
    # The base of a sheet or a photograph follows from it, but that of tiles must be written down.
    is_guessed = not own.manifest.base and own.base not in (None, DEFAULT_SKIN)
    if own.base and is_guessed and not own.files.keys() & {names.SHEET, names.BOARD}:
        manifest = with_settings(own.files.get(names.MANIFEST), {"base": own.base})
        files[names.MANIFEST] = manifest.read()
    for file in sorted(skin_files(own.path), key=lambda file: file.name.count("/")):
        if _CREDITS.fullmatch(file.base) and file.base.lower() not in map(str.lower, files):
            files[file.base] = file.read()
    return files


def new_skin(name: str, original: Path, home: Path) -> SkinEntry:
    """A folder to edit, with all the pictures of another skin and a skin.toml that explains."""
    name = name.strip()
    check_new_name(name, home)
    return install_files(name, whole_copy(open_skin(original, home), name), home)


def whole_copy(skin: Skin, name: str, author: str = "") -> dict[str, bytes]:
    """The files of a skin that looks the same and stands on a bundled one."""
    wanted = [*names.PICTURES, *skin.extras]
    files: dict[str, bytes] = {}
    if names.BOARD in wanted:
        layer = skin.supplier(names.BOARD)
        files.update([_clean_file(layer, names.BOARD)])
        # A base's covered cell would hide the photograph, and its marks would lose their badges.
        beneath = skin.layers[skin.layers.index(layer) + 1 :]
        lent = [each for each in ("covered", *names.MARKS) if skin.supplier(each) in beneath]
        wanted = [each for each in wanted if each not in (names.BOARD, *lent)]
    pictures = {picture: skin.supplier(picture).picture(picture) for picture in wanted}
    files |= {f"{picture}.png": encode_png(image) for picture, image in pictures.items()}
    return files | {names.MANIFEST: _manifest(name, author, skin, pictures).encode()}


def check_new_name(name: str, home: Path) -> None:
    if name != _safe_name(name):
        raise SkinError(
            'a name needs 1 to {count} characters, none of < > : " / \\ | ? *,'
            " no dot at either end, and may not be a device such as CON",
            count=_LONGEST_NAME,
        )
    if _is_taken(name, home):
        raise SkinError("there is already a skin named “{name}”", name=name)


def suggested_name(path: Path, label: str) -> str:
    """`label` is that of one set among several, or empty."""
    last = label.rpartition("/")[2]
    return Path(last).stem if names.is_picture(last) else f"{short_name(path)} {last}".strip()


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


def _clean_file(layer: Layer, name: str) -> tuple[str, bytes]:
    file = layer.files[name]
    if name == names.MANIFEST:
        return name, file.read()
    # A photograph is reduced once, here, and not at every zoom step.
    if name == names.BOARD:
        if names.role_of(file.base) == name:
            return file.base, file.read(MAX_PHOTO_BYTES)
        buffer = io.BytesIO()
        layer.picture(name).save(buffer, "JPEG", quality=92, subsampling=0)
        return f"{names.stem_for(name)}.jpg", buffer.getvalue()
    if name != names.SHEET and min(measure(file)) >= 2 * USEFUL_SIDE:
        return f"{name}.png", encode_png(layer.picture(name))
    suffix = Path(file.name).suffix.lower() if names.is_picture(file.name) else ".png"
    return name + suffix, file.read()


def _manifest(name: str, author: str, skin: Skin, pictures: dict[str, Image.Image]) -> str:
    # The copy stands on a bundled skin, so it outlives its original and can be handed on.
    *own_layers, bundled = skin.layers
    ways = {p: is_pixel_art(image, skin.supplier(p)) for p, image in pictures.items()}
    guessed = all(ways[p] == looks_like_pixel_art(image) for p, image in pictures.items())
    scaling = f'{"# " if guessed else ""}scaling = "{"pixel" if ways["0"] else "smooth"}"'
    lines = [
        "# Change a picture or a line below, save, and the game shows it at once.",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        f"author = {json.dumps(author, ensure_ascii=False)}",
        "",
        "# Pictures that you delete, and colours that you leave out, come from this skin.",
        f'base = "{bundled.path.name}"',
        "",
        '# "pixel" keeps pixels square and "smooth" blends them. Left out, it suits each picture.',
        scaling,
        "",
        "# Take the # from the start of a line to set its colour. The others follow suit.",
        "[colours]",
    ]
    given = {key for layer in own_layers for key in layer.colours}
    if names.BOARD in skin.extras:
        given |= {"window", "accent"}  # They would otherwise be taken from the picture.
    for key, colour in skin.palette._asdict().items():
        lines.append(f'{"" if key in given else "# "}{key} = "{colour}"')
    return "\n".join(lines) + "\n"


def install_files(name: str, files: dict[str, bytes], home: Path) -> SkinEntry:
    folder = skins_folder(home)
    # Its dot hides the draft from the list of skins until it is whole.
    draft = folder / f".adding-{os.urandom(6).hex()}"
    try:
        draft.mkdir(parents=True)
        for file, data in files.items():
            (draft / file).parent.mkdir(parents=True, exist_ok=True)
            (draft / file).write_bytes(data)
        move(draft, folder / name)
    except OSError as error:
        raise as_skin_error(file_error(error, folder)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return SkinEntry(name, Path(os.path.abspath(folder / name)), False)
