"""skin.toml: a skin's name, author, base, scaling and window colours."""

import re
import tomllib
from typing import NamedTuple

from sweeper.errors import excerpt, printable
from sweeper.files import decode
from sweeper.skins.errors import SkinError
from sweeper.skins.palette import Palette
from sweeper.skins.source import File

TEXT_KEYS = ("name", "author", "base", "scaling")
_MOST_BYTES = 1 << 16


class Manifest(NamedTuple):
    """A text that the file does not give is empty."""

    colours: dict[str, str]
    name: str = ""
    author: str = ""
    base: str = ""
    scaling: str = ""
    unknown: tuple[str, ...] = ()


def read_manifest(file: File) -> Manifest:
    text = decode(file.read(_MOST_BYTES)).replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ")  # comes along with lines copied from a web page
    try:
        return _parse(text)
    except SkinError as error:
        raise error.at(file=file.place) from None


def _parse(text: str) -> Manifest:
    texts: dict[str, str] = {}
    colours: dict[str, str] = {}
    unknown = []
    for key, value in _settings(text):
        name = key.lower().replace("-", "_")
        try:
            if name in Palette._fields:
                colours[name] = _colour(key, value)
            elif name in TEXT_KEYS:
                texts[name] = _text(name, value)
            else:
                unknown.append(key)
        except SkinError as error:
            found = re.search(rf"(?m)^[ \t]*{re.escape(key)}[ \t]*=", text)
            raise error.at(line=text.count("\n", 0, found.end()) + 1 if found else None) from None
    return Manifest(colours, unknown=tuple(unknown), **texts)


def _settings(text: str) -> list[tuple[str, object]]:
    """Every key and value. Which table a key stands in makes no difference, as none is repeated."""
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        if re.match(r"""[^=]*=\s*[^\s"'\[{]""", text.split("\n")[line - 1]):
            refusal = SkinError('this is not valid TOML: a value needs straight quotes, as in "x"')
        else:
            refusal = SkinError("this is not valid TOML: {cause}", cause=excerpt(cause, 80))
        raise refusal.at(line=line) from error
    settings: list[tuple[str, object]] = []
    for key, value in document.items():
        settings += value.items() if isinstance(value, dict) else [(key, value)]
    return settings


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise SkinError("{key} must be a text in quotes", key=key)
    text = printable(value).strip()
    if key != "scaling":
        return text
    if text.lower() not in ("pixel", "smooth"):
        raise SkinError('scaling must be "pixel" or "smooth", not "{value}"', value=excerpt(text))
    return text.lower()


def _colour(key: str, value: object) -> str:
    from PIL import ImageColor

    try:
        if isinstance(value, str):
            text = re.sub(r"(?i)^(?=[0-9a-f]{6}$)", "#", value.strip())
            return "#" + bytes(ImageColor.getrgb(text)[:3]).hex()
    except ValueError:
        pass
    raise SkinError(
        '{key} must be a colour such as "#3366cc", not "{value}"',
        key=key,
        value=excerpt(str(value)),
    )
