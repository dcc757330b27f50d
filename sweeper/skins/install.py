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
from sweeper.skins.check import Report, check_skin
from sweeper.skins.decode import USEFUL_SIDE, measure
from sweeper.skins.errors import SkinError
from sweeper.skins.find import SkinEntry, find_by_name, skins_folder
from sweeper.skins.layer import Layer
from sweeper.skins.render import is_pixel_art, looks_like_pixel_art
from sweeper.skins.skin import Skin, open_skin, short_name
from sweeper.skins.source import as_skin_error, skin_files

# The rules of Windows, on every system, so that a skin can be handed to anyone.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME = 60
_CREDITS = re.compile(r"(?i)(readme|licen[cs]e|copying|credits|authors)(\.txt|\.md)?")


def add_skin(path: Path, home: Path) -> tuple[SkinEntry, Report]:
    """Install a picture, sheet, zip or folder as a clean folder, under a name that is free."""
    report = check_skin(path, home)
    own = report.skin.layers[0]
    folder = skins_folder(home)
    if folder.is_dir() and path.parent.samefile(folder):
        raise SkinError("this skin is already installed").at(file=path)
    if own.base and not find_by_name(own.base, folder):
        refusal = SkinError("add its base skin “{name}” first", name=excerpt(own.base))
        raise refusal.at(file=path)
    files = dict(_clean_file(own, name) for name in own.files)
    for file in skin_files(path)[0]:
        if _CREDITS.fullmatch(file.name):
            files[file.name] = file.read()
    return _install(free_name(short_name(path), home), files, home), report


def new_skin(name: str, original: Path, home: Path) -> SkinEntry:
    """A folder to edit, with all the pictures of another skin and a skin.toml that explains."""
    name = name.strip()
    if name != _safe_name(name):
        raise SkinError(
            'a name needs 1 to {count} characters, none of < > : " / \\ | ? *,'
            " no dot at either end, and may not be a device such as CON",
            count=_LONGEST_NAME,
        )
    if _is_taken(name, home):
        raise SkinError("there is already a skin named “{name}”", name=name)
    skin = open_skin(original, home)
    pictures = {picture: skin.supplier(picture).picture(picture) for picture in names.PICTURES}
    files = {f"{picture}.png": _png(image) for picture, image in pictures.items()}
    files[names.MANIFEST] = _manifest(name, skin, pictures).encode()
    return _install(name, files, home)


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
    if name != "sheet" and min(measure(file)) >= 2 * USEFUL_SIDE:
        return f"{name}.png", _png(layer.picture(name))
    suffix = Path(file.name).suffix.lower() if names.is_picture(file.name) else ".png"
    return name + suffix, file.read()


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _manifest(name: str, skin: Skin, pictures: dict[str, Image.Image]) -> str:
    # The copy stands on a bundled skin, so it outlives its original and can be handed on.
    *own_layers, bundled = skin.layers
    ways = {p: is_pixel_art(image, skin.supplier(p)) for p, image in pictures.items()}
    guessed = all(ways[p] == looks_like_pixel_art(image) for p, image in pictures.items())
    scaling = f'{"# " if guessed else ""}scaling = "{"pixel" if ways["covered"] else "smooth"}"'
    lines = [
        "# Change a picture or a line below, save, and the game shows it at once.",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        'author = ""',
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
    for key, colour in skin.palette._asdict().items():
        lines.append(f'{"" if key in given else "# "}{key} = "{colour}"')
    return "\n".join(lines) + "\n"


def _install(name: str, files: dict[str, bytes], home: Path) -> SkinEntry:
    folder = skins_folder(home)
    # Its dot hides the draft from the list of skins until it is whole.
    draft = folder / f".adding-{os.urandom(6).hex()}"
    try:
        draft.mkdir(parents=True)
        for file, data in files.items():
            (draft / file).write_bytes(data)
        move(draft, folder / name)
    except OSError as error:
        raise as_skin_error(file_error(error, folder)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return SkinEntry(name, Path(os.path.abspath(folder / name)), False)
