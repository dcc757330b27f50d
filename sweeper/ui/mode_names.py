"""The modes of Blocks by name. Kept apart, so that the statistics load nothing of that game."""

from sweeper.i18n import _, later

_NAMES = {"marathon": later("Marathon"), "sprint": later("Sprint"), "classic": later("Classic")}


def mode_name(mode: str) -> str:
    return _(_NAMES.get(mode, mode))
