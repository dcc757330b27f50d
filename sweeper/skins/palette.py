"""Derives all the window colours of a skin from the few that it gives."""

from collections.abc import Mapping
from typing import NamedTuple

READABLE = 4.5
# An author's own choice is kept down to the contrast that is asked of large type.
_TOLERATED = 3.0
_MAX_VIVID = 72
_BLACK, _WHITE = "#000000", "#ffffff"


class Palette(NamedTuple):
    """Each is '#rrggbb'. Text, muted, accent, good, warning and bad read on window and panel."""

    window: str
    panel: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    warning: str
    bad: str


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(first: str, second: str, share: float) -> str:
    """Return the colour that lies `share` of the way from the first to the second."""
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def luminance(colour: str) -> float:
    red, green, blue = (
        value / 255 / 12.92 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4
        for value in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first: str, second: str) -> float:
    """Return the contrast ratio of WCAG, from 1 to 21."""
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: str) -> bool:
    return contrast(colour, _WHITE) > contrast(colour, _BLACK)


def vividness(colour: str) -> int:
    """It runs from 0 for grey to 255 for a pure hue."""
    return max(channels(colour)) - min(channels(colour))


def calmed(colour: str) -> str:
    """A whole window cannot bear a vivid colour, so that becomes a pale or a deep shade."""
    if vividness(colour) <= _MAX_VIVID:
        return colour
    grey = "#181818" if luminance(colour) < 0.25 else "#e8e8e8"
    return mix(grey, colour, _MAX_VIVID / 2 / vividness(colour))


def derive_palette(base: Palette, given: Mapping[str, str]) -> Palette:
    """Replace some of the base's colours, and change the rest as far as reading needs."""
    if not given:
        return base
    window = given.get("window", base.window)
    if "window" not in given and is_dark(given.get("panel", window)) != is_dark(window):
        window = mix(given["panel"], _BLACK, 0.06)
    ink = _WHITE if is_dark(window) else _BLACK
    if window != base.window:
        base = base._replace(
            panel=mix(window, _WHITE, 0.07 if is_dark(window) else 0.5),
            border=mix(window, ink, 0.22),
            text=mix(window, ink, 0.9),
            muted=mix(window, ink, 0.62),
        )
    # One text colour must serve on both, so the panel stays on the window's side of grey.
    panel = _shift(given.get("panel", base.panel), window, ink)

    def readable(name: str, towards: str, *grounds: str) -> str:
        colour: str = given.get(name, getattr(base, name))
        if name in given and all(contrast(colour, ground) >= _TOLERATED for ground in grounds):
            return colour
        return _shift(colour, towards, *grounds)

    inks = {
        name: readable(name, ink, window, panel)
        for name in ("text", "muted", "accent", "good", "warning", "bad")
    }
    accent = inks["accent"]
    on_accent = readable("on_accent", _WHITE if is_dark(accent) else _BLACK, accent)
    return Palette(window, panel, given.get("border", base.border), on_accent=on_accent, **inks)


def _shift(colour: str, towards: str, *others: str) -> str:
    """Return the first colour on the way that is readable against all the others."""
    steps = (mix(colour, towards, step / 50) for step in range(50))
    return next((c for c in steps if all(contrast(c, o) >= READABLE for o in others)), towards)
