"""Window text in the player's language.

The English text is the key. Every other language is a folder of JSON files, one per area.
"""

import json
import os
import sys
from pathlib import Path

from sweeper.errors import SweeperError, printable

LANGUAGES = {"en": "English", "zh": "简体中文"}

# The language belongs to the process, as with gettext: passing it to every label would buy nothing.
_catalog: dict[str, str] = {}


def read_catalog(language: str) -> dict[str, str]:
    catalog: dict[str, str] = {}
    if language != "en":
        for path in (Path(__file__).parent / language).glob("*.json"):
            catalog.update(json.loads(path.read_bytes()))
    return catalog


def set_language(language: str) -> None:
    catalog = read_catalog(language)
    _catalog.clear()
    # Tk breaks a line at its last space if it has one, which leaves stubs in Chinese.
    _catalog.update({text: to.replace(" ", "\xa0") for text, to in catalog.items()})


def system_language() -> str:
    """The system's language if we have it, and otherwise English."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or _desktop_language()
    return name[:2].lower() if name[:2].lower() in LANGUAGES else "en"


def _desktop_language() -> str:
    """Windows, and macOS outside a terminal, keep the language out of the environment."""
    name = ""
    if sys.platform == "win32":
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        import contextlib
        import plistlib

        path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with contextlib.suppress(OSError, ValueError, LookupError):
            name = str(plistlib.loads(path.read_bytes())["AppleLanguages"][0])
    return name


def _(text: str, /, **values: object) -> str:
    text = _catalog.get(text, text)
    return text.format(**values) if values else text


def plural(n: int, one: str, many: str, /, **values: object) -> str:
    """The text for a count `n`. Catalogs translate `many` alone, as Chinese has no singular."""
    text = _catalog.get(many) or (one if n == 1 else many)
    return text.format(n=n, **values)


def later(text: str) -> str:
    """Mark a text in a table for the catalogs. It is translated where it is shown."""
    return text


def explain(error: SweeperError) -> str:
    """An error's file, line and cause, for a window."""
    values = {
        name: explain(value) if isinstance(value, SweeperError) else value
        for name, value in error.values.items()
    }
    text = _catalog.get(error.template, error.template).format(**values)
    if error.line:
        text = _("line {line}: {cause}", line=error.line, cause=text)
    if error.file:
        text = _("{file}: {cause}", file=Path(error.file).name or error.file, cause=text)
    else:
        text = text[:1].upper() + text[1:]
    return printable(text)
