"""Translates the window's text into the player's language, through gettext.

The English text is the key. Every other language is a `.po` file in this folder, with the `.mo`
file that is compiled from it.
"""

import os
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from sweeper.errors import SweeperError, printable
from sweeper.platforms import host

FOLDER = Path(__file__).parent

# The language belongs to the process, so that it need not be passed to every label.
_catalog = NullTranslations()


def languages() -> list[str]:
    return ["en", *sorted(catalog.stem for catalog in FOLDER.glob("*.mo"))]


def language_name(language: str) -> str:
    """Return what a language is called in that language."""
    untitled = "English" if language == "en" else language
    return _load(language).info().get("x-language-name", untitled)


def set_language(language: str) -> None:
    """A language that we do not have, such as the empty one, stands for the system's."""
    global _catalog
    _catalog = _load(language if language in languages() else system_language())


def locale_name() -> str:
    """Return the locale of the language in use, such as `zh_CN`."""
    return _catalog.info().get("language", "en")


def system_language() -> str:
    """Return the system's language if we have it, and otherwise English."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = (next(filter(None, names), None) or host.desktop_language()).lower().replace("-", "_")
    return max((code for code in languages() if name.startswith(code.lower())), default="en")


def _load(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    with (FOLDER / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def wraps_anywhere() -> bool:
    """Return whether a line of the language in use may break between any two characters."""
    return _catalog.info().get("x-wrap") == "anywhere"


def _spaced(text: str) -> str:
    # Tk breaks a line at its last space if it has one, which leaves very short lines in Chinese.
    return text.replace(" ", "\xa0") if wraps_anywhere() else text


def _(text: str, /, **values: object) -> str:
    # For the empty text, gettext would return the catalog's header.
    if text and (translated := _catalog.gettext(text)) != text:
        text = _spaced(translated)
    return text.format(**values) if values else text


def plural(n: int, one: str, many: str, /, **values: object) -> str:
    """Return the text for a count `n`, in the form that the language has for that count."""
    return _spaced(_catalog.ngettext(one, many, n)).format(n=n, **values)


def later(text: str) -> str:
    """Mark a text in a table for the catalogs. It is translated where it is shown."""
    return text


def explain(error: SweeperError) -> str:
    """Return an error's file, line and cause, for a window."""
    values = {
        name: explain(value) if isinstance(value, SweeperError) else value
        for name, value in error.values.items()
    }
    text = _(error.template).format(**values)
    if error.line:
        text = _("line {line}: {cause}", line=error.line, cause=text)
    if error.file:
        text = _("{file}: {cause}", file=Path(error.file).name or error.file, cause=text)
    else:
        text = text[:1].upper() + text[1:]
    return printable(text)
