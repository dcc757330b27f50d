"""skin.toml: a skin's name, author, base, scaling and window colours."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import NamedTuple

from sweeper.errors import excerpt, printable
from sweeper.files import decode
from sweeper.skins.errors import SkinError
from sweeper.skins.names import MANIFEST
from sweeper.skins.palette import Palette
from sweeper.skins.source import File, in_memory

TEXT_KEYS = ("name", "author", "base", "scaling")
_MAX_BYTES = 1 << 16
_MAX_KEY_PARTS = 100
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?|#.*"
)


class Manifest(NamedTuple):
    """A text that the file does not give is empty."""

    colours: dict[str, str]
    name: str = ""
    author: str = ""
    base: str = ""
    scaling: str = ""
    unknown: tuple[str, ...] = ()


def read_manifest(file: File) -> Manifest:
    text = _text_of(file)
    try:
        return _parse(text)
    except SkinError as error:
        raise error.at(file=file.place) from None


def with_settings(file: File | None, settings: Mapping[str, str]) -> File:
    """A skin.toml, or a new one, with some keys set. The author's other lines stay as they are."""
    text = _text_of(file) if file else ""
    for key, value in reversed(list(settings.items())):
        line = f"{key} = {json.dumps(printable(value), ensure_ascii=False)}"
        # Strings and comments are matched too, so that a key is not looked for inside them.
        quoted, name = _STRING_OR_COMMENT.pattern, rf"""(?<![\w-])(?:{key}|"{key}"|'{key}')"""
        pattern = rf"(?i)({name}[ \t]*=[ \t]*(?:{quoted}))|{quoted}"
        old = next((found for found in re.finditer(pattern, text) if found[1]), None)
        text = text[: old.start(1)] + line + text[old.end(1) :] if old else f"{line}\n{text}"
    edited = in_memory(MANIFEST, file.place if file else MANIFEST, text.encode())
    read_manifest(edited)
    return edited


def _text_of(file: File) -> str:
    text = decode(file.read(_MAX_BYTES)).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ")  # It comes along with lines copied from a web page.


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
    _check_keys(text)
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


def _check_keys(text: str) -> None:
    """The time and memory that tomllib takes grow with the square of a dotted key's length."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if line.count(".") >= _MAX_KEY_PARTS:
            refusal = SkinError("a key may have {count} parts at most", count=_MAX_KEY_PARTS)
            raise refusal.at(line=number)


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
