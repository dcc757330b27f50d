"""Reads skin.toml, and changes single settings in it."""

import contextlib
import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from PIL import ImageColor

from sweeper.errors import excerpt, printable
from sweeper.files import decode
from sweeper.skins.files import Roles, in_memory
from sweeper.skins.find import SkinError
from sweeper.skins.names import MANIFEST
from sweeper.skins.palette import Palette

Settings = Mapping[str, str | int]

_TEXT_KEYS = ("name", "author", "base", "scaling")
PERCENT_RANGES = {"focus_x": (0, 100), "focus_y": (0, 100), "zoom": (100, 400)}
KEYS = (*_TEXT_KEYS, *PERCENT_RANGES, *Palette._fields)
_EMPTY = in_memory(MANIFEST, MANIFEST, b"")
_MAX_BYTES = 1 << 16
_MAX_KEY_PARTS = 100
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?|#.*"
)


@dataclass(frozen=True)
class Manifest:
    """A text that the file does not give is empty."""

    colours: dict[str, str]
    percents: dict[str, float]
    unknown: list[str]
    name: str = ""
    author: str = ""
    base: str = ""
    scaling: str = ""


def manifest_of(files: Roles) -> Manifest:
    file = files.get(MANIFEST, _EMPTY)
    # No-break spaces come along with lines that are copied from a web page.
    text = re.sub(r"\r\n?", "\n", decode(file.read(_MAX_BYTES))).replace("\xa0", " ")
    colours, percents, texts, unknown = {}, {}, {}, []
    for key, value in _settings(text, file.place):
        name = key.lower().replace("-", "_")
        try:
            if name in Palette._fields:
                colours[name] = parse_colour(key, value)
            elif name in PERCENT_RANGES:
                percents[name] = _percent(name, value)
            elif name in _TEXT_KEYS:
                texts[name] = _text(name, value)
            else:
                unknown.append(key)
        except SkinError as error:
            found = re.search(rf"(?m)^[ \t]*{re.escape(key)}[ \t]*=", text)
            line = text.count("\n", 0, found.end()) + 1 if found else None
            raise error.at(file=file.place, line=line) from None
    return Manifest(colours, percents, unknown, **texts)


def with_settings(files: Roles, settings: Settings) -> Roles:
    """Set some keys in the skin.toml, or in a new one. Every other byte stays as it was."""
    if not settings:
        return files
    file = files.get(MANIFEST, _EMPTY)
    data = file.read(_MAX_BYTES)
    encoding = json.detect_encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = data.decode(encoding, errors)
    newline = "\r\n" if "\r\n" in text else "\n"
    for key, value in reversed(list(settings.items())):
        shown = printable(value) if isinstance(value, str) else value
        line = f"{key} = {json.dumps(shown, ensure_ascii=False)}"
        # Strings and comments are matched too, so that a key is not looked for inside them.
        quoted, word = _STRING_OR_COMMENT.pattern, key.replace("_", "[-_]")
        name = rf"""(?<![\w-])(?:{word}|"{word}"|'{word}')"""
        pattern = rf"(?i)({name}[ \t\xa0]*=[ \t\xa0]*(?:{quoted}|[\d.]+))|{quoted}"
        old = next((found for found in re.finditer(pattern, text) if found[1]), None)
        text = text[: old.start(1)] + line + text[old.end(1) :] if old else line + newline + text
    return files | {MANIFEST: in_memory(MANIFEST, file.place, text.encode(encoding, errors))}


def _settings(text: str, file: str) -> list[tuple[str, object]]:
    """Which table a key stands in makes no difference, as no key is repeated."""
    # The time and memory that tomllib takes grow with the square of a dotted key's length.
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for line, written in enumerate(bare.split("\n"), 1):
        if written.count(".") >= _MAX_KEY_PARTS:
            refusal = SkinError("a key may have {count} parts at most", count=_MAX_KEY_PARTS)
            raise refusal.at(file=file, line=line)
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
        raise refusal.at(file=file, line=line) from error
    tables = (each if isinstance(each, dict) else {key: each} for key, each in document.items())
    return [setting for table in tables for setting in table.items()]


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise SkinError("{key} must be a text in quotes", key=key)
    text = printable(value).strip()
    if key != "scaling":
        return text
    if text.lower() not in ("pixel", "smooth"):
        raise SkinError('scaling must be "pixel" or "smooth", not "{value}"', value=excerpt(text))
    return text.lower()


def _percent(key: str, value: object) -> float:
    low, high = PERCENT_RANGES[key]
    with contextlib.suppress(ValueError):
        if low <= (percent := float(str(value).removesuffix("%"))) <= high:
            return percent
    raise SkinError("{key} must be a number from {low} to {high}", key=key, low=low, high=high)


def parse_colour(key: str, value: object) -> str:
    with contextlib.suppress(ValueError):
        if isinstance(value, str):
            text = re.sub(r"(?i)^(?=[0-9a-f]{6}$)", "#", value.strip())
            return "#" + bytes(ImageColor.getrgb(text)[:3]).hex()
    shown = excerpt(str(value))
    raise SkinError('{key} must be a colour such as "#3366cc", not "{value}"', key=key, value=shown)
