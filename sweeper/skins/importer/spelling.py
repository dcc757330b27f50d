"""Finds the name that an author probably meant."""

import difflib
import re
from collections.abc import Iterable

from sweeper.skins import names

# People who have not read the manual give our settings these names.
_SYNONYMS = {
    "window": "background bg",
    "text": "foreground fg",
    "base": "parent inherits extends",
}
_PICTURE_LIKE = (".ico", ".psd", ".xcf", ".heic", ".ase")


def closest(word: str, choices: Iterable[str], likeness: float = 0.75) -> str | None:
    choices = list(choices)
    for choice in choices:
        if word.lower() in _SYNONYMS.get(choice, "").split():
            return choice
    return next(iter(difflib.get_close_matches(word.lower(), choices, 1, likeness)), None)


def picture_meant(file: str) -> str | None:
    """Return the file name under which this one would be used, if it looks misspelt."""
    name = file.rpartition("/")[2]
    if not (names.is_picture(name) or name.lower().endswith(_PICTURE_LIKE)):
        return closest(name, [names.MANIFEST]) if "toml" in name.lower() else None
    stem = re.sub(r"-*(copy|\(\d+\)|副本)$", "", names.stem_of(name))
    # In the names of digits and blocks, one letter is all that tells the pictures apart.
    choices = [p for p in names.PICTURES if len(p.split("-")[-1]) > 1 or p[-2:] == stem[-2:]]
    meant = closest(stem, choices, 0.82)
    suffix = name[name.rindex(".") :].lower() if names.is_picture(name) else ".png"
    return meant and meant + suffix
