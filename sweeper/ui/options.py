"""The preferences and what they are until the player changes them."""

from sweeper.storage.settings import Settings

_SWITCHES = {
    "question_marks": True,
    "pause_unfocused": False,
    "animation": True,
    "ripple": False,
    "flag_mode": False,
    "live_line": False,
}


def option(settings: Settings, key: str) -> bool:
    return settings.get(key, _SWITCHES[key])


def chord_click(settings: Settings) -> str:
    chosen = settings.get("chord_click", "single").lower()
    return chosen if chosen in ("double", "never") else "single"
