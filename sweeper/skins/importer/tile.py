"""Judges tiles by their looks, and picks the bundled skin that suits them."""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from math import dist

from PIL import Image, ImageChops, ImageFilter, ImageStat

from sweeper.skins.files import Roles, file_at
from sweeper.skins.find import DEFAULT_SKIN, bundled_path
from sweeper.skins.names import CELLS, Box
from sweeper.skins.palette import luminance, vividness
from sweeper.skins.photo import mean_colour

SIDE = 24
MIDDLE = (5, 5, 19, 19)
_DARK = 0.2
_BEVEL = ((2, 0, 14, 2), (0, 2, 2, 14), (2, 14, 14, 16), (14, 2, 16, 14), (3, 3, 5, 5))


def _band(outer: Box, inner: Box) -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    mask.paste(255, outer)
    mask.paste(0, inner)
    return mask


_RIM = _band((0, 0, SIDE, SIDE), (4, 3, 20, 21))
_EDGE = _band((0, 0, SIDE, SIDE), (2, 2, 22, 22))
# This ring lies inside a tile's bevel and outside most of its figure.
_RING = _band((3, 3, 21, 21), (6, 5, 18, 19))


def unlike(first: Image.Image, second: Image.Image, tolerance: int) -> Image.Image:
    """Mask the pixels in which some channel differs by more than the tolerance."""
    largest = reduce(ImageChops.lighter, ImageChops.difference(first, second).split())
    return largest.point([0] * (tolerance + 1) + [255] * (255 - tolerance))


def share(mask: Image.Image, within: Image.Image | None = None) -> float:
    counts = mask.histogram(within)
    return sum(counts[128:]) / sum(counts)


def without_hidden_colour(picture: Image.Image) -> Image.Image:
    """Make all transparent pixels equal, so that pictures can be compared."""
    return Image.frombytes("RGBA", picture.size, picture.convert("RGBa").tobytes())


class Tile:
    """A picture is brought to one small size, so that any two can be compared."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture, (self.width, self.height) = picture, picture.size
        self.small = without_hidden_colour(picture.resize((SIDE, SIDE), Image.Resampling.BOX))

    @cached_property
    def ground(self) -> tuple[int, ...]:
        """It is the colour and the opacity around the figure."""
        return tuple(ImageStat.Stat(self.small, _RING).median)

    @cached_property
    def coverage(self) -> float:
        return share(self.small.getchannel("A"))

    @cached_property
    def has_ground(self) -> bool:
        """A whole tile has a ground, and a figure that is to be laid on one has none."""
        return self.coverage > 0.7 and share(self.small.getchannel("A").crop(MIDDLE)) > 0.98

    @cached_property
    def is_blank(self) -> bool:
        """A blank tile shows nothing but a colour or a gradient, with or without a border."""
        if not self.has_ground:
            return self.small.crop(MIDDLE).getchannel("A").getbbox() is None
        middle = self.small.crop(MIDDLE)
        return share(unlike(middle, middle.filter(ImageFilter.BoxBlur(2)), 16)) < 0.015

    @cached_property
    def is_backdrop(self) -> bool:
        """A backdrop is blank, or has a glow in which nothing has an outline."""
        outlines = unlike(self.small, self.small.filter(ImageFilter.BoxBlur(1)), 20)
        return self.is_blank or (self.has_ground and not outlines.crop((4, 4, 20, 20)).getbbox())

    @cached_property
    def is_raised(self) -> bool:
        """A raised tile is light along its top and left, and dark along the other edges."""
        small = self.picture.resize((16, 16), Image.Resampling.BOX)
        top, left, bottom, right, middle = (
            ImageStat.Stat(small.convert("L").crop(box)).mean[0] for box in _BEVEL
        )
        is_opaque = ImageStat.Stat(small).mean[3] >= 250
        return is_opaque and min(top, left) > max(max(bottom, right) + 25, middle + 5)

    @cached_property
    def ink(self) -> Image.Image:
        """It masks all that stands out from the ground."""
        return unlike(self.small, Image.new("RGBA", self.small.size, self.ground), 40)

    def has_figure(self, numbers: Sequence["Tile"] = ()) -> bool:
        """A figure stands in the middle. What all the numbers show is only a texture."""
        if self.is_blank or not self.has_ground:
            return not self.is_blank
        ink = self.ink
        if numbers:
            ink = ImageChops.subtract(ink, reduce(ImageChops.darker, (n.ink for n in numbers)))
        return share(ink.crop(MIDDLE)) > max(0.05, 1.3 * share(ink, _RING))

    def shares_rim(self, other: "Tile", tolerance: int = 24) -> bool:
        """Large figures reach into the rim, so it is also enough that the very edges agree."""
        differing = unlike(self.small, other.small, tolerance)
        return share(differing, _RIM) < 0.25 or share(differing, _EDGE) < 0.15

    def difference(self, other: "Tile") -> float:
        """Return the share of the pixels in the middle in which the two differ."""
        return share(unlike(self.small, other.small, 24).crop(MIDDLE))

    def is_ground_of(self, numbers: Sequence["Tile"]) -> bool:
        """Tell whether it is what is left of some tiles without their figures."""
        return not self.has_figure(numbers) and any(
            self.shares_rim(number, 14)
            and max(abs(a - b) for a, b in zip(self.ground, number.ground, strict=True)) <= 10
            for number in numbers
        )


def base_for_tiles(files: Roles) -> str:
    """Pick the bundled skin that suits some cells, and with which covered and open ones differ."""
    tiles = {role: Tile(file.picture()) for role, file in files.items() if role in CELLS}
    suited = _most_like(tiles)
    own, lacking = ("covered", "0") if "covered" in tiles else ("0", "covered")
    if own in tiles and lacking not in tiles:
        for base in (suited, "classic", DEFAULT_SKIN):
            lent = Tile(file_at(bundled_path(base) / f"{lacking}.png").picture())
            if dist(tiles[own].ground, lent.ground) > 24 or tiles[own].is_raised != lent.is_raised:
                return base
    return suited


def _most_like(tiles: Mapping[str, Tile]) -> str:
    """Open cells say most about the style of a set, so they are looked at first."""
    grounds = {
        name: "#" + bytes(tile.ground[:3]).hex()
        for name in ("0", "1", "2", "covered", "pressed", "flag", "mine")
        if (tile := tiles.get(name)) and tile.ground[3] > 250 and tile.coverage > 0.5
    }
    if not grounds:
        # Figures with no ground of their own need one on which they show.
        inks = [mean_colour(tiles[number].picture) for number in "12" if number in tiles]
        return "dark" if inks and all(luminance(ink) > 0.6 for ink in inks) else DEFAULT_SKIN
    ground = next(iter(grounds.values()))
    if luminance(ground) < _DARK:
        is_stark = luminance(ground) < 0.01 and luminance(grounds.get("covered", ground)) > 0.7
        return "high-contrast" if is_stark else "dark"
    is_grey = vividness(ground) < 12 and luminance(ground) < 0.7
    is_bevelled = any(tiles[name].is_raised for name in ("covered", "flag") if name in tiles)
    return "classic" if is_grey or is_bevelled else DEFAULT_SKIN
