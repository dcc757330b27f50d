"""Names the skins and their pictures for the player."""

from sweeper.errors import printable
from sweeper.i18n import _, later
from sweeper.skins.find import SkinEntry

_BUNDLED_NAMES = {
    "light": later("Light"),
    "dark": later("Dark"),
    "classic": later("Classic"),
    "high-contrast": later("High Contrast"),
    "garden": later("Garden"),
    "lighthouse": later("Lighthouse"),
}
_ROLE_NAMES = {
    "board": later("Whole board"),
    "covered": later("Covered cell"),
    "pressed": later("Held down"),
    "0": later("Open, blank"),
    "flag": later("Flag"),
    "question": later("Question mark"),
    "wrong-flag": later("Wrong flag"),
    "mine": later("Mine"),
    "exploded": later("Mine, hit"),
    "face-ready": later("Face, ready"),
    "face-press": later("Face, clicking"),
    "face-won": later("Face, won"),
    "face-lost": later("Face, lost"),
    "block-ghost": later("Landing place"),
    "block-empty": later("Empty well"),
}


def role_name(role: str) -> str:
    if role in _ROLE_NAMES:
        return _(_ROLE_NAMES[role])
    kind, _dash, which = role.rpartition("-")
    if kind == "digit":
        return _("Counter {digit}", digit="-" if which == "minus" else which)
    if kind == "block":
        return _("{letter} piece", letter=which.upper())
    return _("Number {number}", number=which)


def skin_name(skin: SkinEntry) -> str:
    return _(_BUNDLED_NAMES[skin.path.name]) if skin.bundled else printable(skin.name)
