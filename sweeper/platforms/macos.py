"""macOS."""

from pathlib import Path
from typing import Any

from sweeper.platforms.base import Host


class MacOS(Host):
    file_manager = "open"

    def desktop_language(self) -> str:
        return str(next(iter(_preferences().get("AppleLanguages", ())), ""))

    def prefers_dark(self) -> bool:
        return _preferences().get("AppleInterfaceStyle") == "Dark"


def _preferences() -> dict[str, Any]:
    """The user's choices in System Settings."""
    import plistlib

    path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
    try:
        return dict(plistlib.loads(path.read_bytes()))
    except (OSError, ValueError):
        return {}
