"""The name that an author probably meant."""

import re
from collections.abc import Iterable

from sweeper.skins import names

# What other games, and people who have not read the list, call our pictures and colours.
_SYNONYMS = {
    "covered": "closed hidden unopened tile cover up unrevealed",
    "pressed": "down held",
    "0": "empty blank open opened zero",
    "mine": "bomb",
    "exploded": "boom explosion blast mine-red detonated",
    "flag": "flagged",
    "wrong-flag": "wrong misflag mine-wrong bad-flag false-flag incorrect",
    "question": "maybe unknown",
    "face-ready": "face smile smiley face-normal face-smile",
    "face-won": "win won cool face-win",
    "face-lost": "lose lost dead face-dead",
    "window": "background bg",
    "text": "foreground fg",
    "base": "parent inherits extends",
}
_PICTURE_LIKE = (".tif", ".tiff", ".ico", ".psd", ".xcf", ".heic", ".avif", ".tga", ".ase")


def closest(word: str, choices: Iterable[str]) -> str | None:
    import difflib

    choices = list(choices)
    for choice in choices:
        if word.lower() in _SYNONYMS.get(choice, "").split():
            return choice
    return next(iter(difflib.get_close_matches(word.lower(), choices, 1, 0.75)), None)


def picture_meant(file: str) -> str | None:
    """The file name under which this one would be used, if it looks meant to be."""
    name = file.rpartition("/")[2]
    if not (names.is_picture(name) or name.lower().endswith(_PICTURE_LIKE)):
        return closest(name, [names.MANIFEST]) if "toml" in name.lower() else None
    stem = re.sub(r"-*(copy|\(\d+\)|副本)$", "", names.stem_of(name))
    number = re.fullmatch(r"(?:0|(?:type|num|number|cell|open|tile|n)-?)([0-8])", stem)
    meant = number[1] if number else closest(stem, names.PICTURES)
    suffix = name[name.rindex(".") :].lower() if names.is_picture(name) else ".png"
    return meant and meant + suffix
