"""Which bundled skin and which window colours suit some pictures."""

import colorsys
from collections.abc import Mapping

from PIL import Image, ImageStat

from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.palette import channels, is_dark, luminance, vividness

TELLING = ("0", "1", "2", "covered", "pressed", "flag", "mine")
"""The pictures that say most about the style of a set. Open cells come first."""

_DARK = 0.2
_BRIGHT = 0.42


def base_for_tiles(tiles: Mapping[str, Image.Image]) -> str:
    """`tiles` are those of TELLING that a set has."""
    grounds = {name: colour for name, tile in tiles.items() if (colour := _ground(tile))}
    if not grounds:
        # Figures with no ground of their own need one on which they show.
        inks = [_mean(tiles[number]) for number in "12" if number in tiles]
        return "dark" if inks and all(luminance(ink) > 0.6 for ink in inks) else DEFAULT_SKIN
    ground = next(iter(grounds.values()))
    if luminance(ground) < _DARK:
        is_stark = luminance(ground) < 0.01 and luminance(grounds.get("covered", ground)) > 0.7
        return "high-contrast" if is_stark else "dark"
    is_grey = vividness(ground) < 12 and luminance(ground) < 0.7
    if is_grey or any(is_raised(tiles[name]) for name in ("covered", "flag") if name in tiles):
        return "classic"
    return DEFAULT_SKIN


def is_raised(tile: Image.Image) -> bool:
    """Whether a tile is bevelled: light along its top and left, and dark along the other edges."""
    small = tile.resize((16, 16), Image.Resampling.BOX)
    if ImageStat.Stat(small).mean[3] < 250:
        return False
    top, left, bottom, right, middle = (
        ImageStat.Stat(small.convert("L").crop(box)).mean[0]
        for box in ((2, 0, 14, 2), (0, 2, 2, 14), (2, 14, 14, 16), (14, 2, 16, 14), (3, 3, 5, 5))
    )
    return min(top, left) > max(max(bottom, right) + 25, middle + 5)


def base_for_photo(photo: Image.Image) -> str:
    """Open cells are dark on a bright photograph and light on any other, so that they stand out."""
    return "dark" if luminance(_mean(photo)) > _BRIGHT else "light"


def colours_of_photo(photo: Image.Image) -> dict[str, str]:
    """A quiet shade of the photograph for the window, and its liveliest colour as the accent."""
    mean = _mean(photo)
    hue, _lightness, saturation = _hls(mean)
    window = _from_hls(hue, 0.9 if luminance(mean) > _BRIGHT else 0.14, min(1.5 * saturation, 0.35))
    few = photo.resize((48, 48)).quantize(8).convert("RGB").getcolors() or []
    shares = {"#" + bytes(rgb).hex(): count for count, rgb in few if isinstance(rgb, tuple)}
    liveliest = max(shares, key=lambda colour: vividness(colour) * shares[colour] ** 0.3)
    hue, _lightness, saturation = _hls(liveliest)
    saturation = max(saturation, 0.55) if vividness(liveliest) > 20 else 0
    return {
        "window": window,
        "accent": _from_hls(hue, 0.68 if is_dark(window) else 0.3, saturation),
    }


def _ground(tile: Image.Image) -> str | None:
    """The colour around a tile's figure, unless it is transparent there."""
    small = tile.resize((16, 16), Image.Resampling.BOX)
    ring = Image.new("L", small.size)
    ring.paste(255, (2, 2, 14, 14))
    ring.paste(0, (4, 3, 12, 13))
    *colour, alpha = ImageStat.Stat(small, ring).median
    return "#" + bytes(colour).hex() if alpha > 250 else None


def _mean(image: Image.Image) -> str:
    pixel = image.resize((1, 1), Image.Resampling.BOX).convert("RGB")
    return "#" + pixel.tobytes().hex()


def _hls(colour: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(value / 255 for value in channels(colour)))


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    return (
        "#" + bytes(round(255 * v) for v in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
    )
