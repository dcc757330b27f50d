"""What skins are called."""

from sweeper.errors import printable
from sweeper.i18n import _, later
from sweeper.skins.find import SkinEntry

_BUNDLED_NAMES = {
    "light": later("Light"),
    "dark": later("Dark"),
    "classic": later("Classic"),
    "high-contrast": later("High Contrast"),
}


def skin_name(skin: SkinEntry) -> str:
    return _(_BUNDLED_NAMES.get(skin.name, skin.name)) if skin.bundled else printable(skin.name)
