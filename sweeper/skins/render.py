"""Scales a skin's pictures, and lays each on what shows through it."""

from collections.abc import Collection
from functools import cached_property, lru_cache, partial

from PIL import Image

from sweeper.skins import names, photo
from sweeper.skins.drawing import assembled, centred, encode
from sweeper.skins.names import BEHIND_COUNTERS, BOARD, COUNTER, FRAME, frame_boxes, piece_boxes
from sweeper.skins.palette import Palette, channels, contrast, is_dark
from sweeper.skins.skin import Skin

Pictures = dict[str, Image.Image]

_BENEATH = {
    **dict.fromkeys(names.MARKS, "covered"),
    **dict.fromkeys((*"12345678", "mine", "exploded"), "0"),
    **{name: "block-empty" for name in names.BLOCKS if name != "block-empty"},
}
# A counter box is 41 by 25. These are its columns: an end, a digit with its gap, the other end.
_BOX_WIDTH, _BOX_HEIGHT = 41, 25
_BOX_PARTS = {"counter-left": (0, 2), "digit": (15, 28), "counter-right": (39, 41)}


class Renderer:
    """It draws one skin, and keeps the colours that many of the pictures need."""

    def __init__(self, skin: Skin) -> None:
        self.skin, self._window = skin, skin.palette.window
        self.has_photo, self.has_frame = BOARD in skin.extras, FRAME in skin.extras
        # A zoom step asks for each of the four twice, and a base's marks are slow to draw.
        self._over_photo = lru_cache(maxsize=4)(partial(_over_photo, skin))

    def group(self, group: str, size: int) -> Pictures:
        """Draw the pictures of a group as RGB, `size` high."""
        if group == "frame":
            return self._frame(size)
        if group == "counter":
            return {end: self._box_part(end, size) for end in ("counter-left", "counter-right")}
        if group == "window":
            return {group: Image.new("RGB", (size, size), self._window)}
        if group == "icon":
            # The gap around the flag's tile is cut off, as it would be a pale edge in a task bar.
            start = size // 8 - size // 32
            tile = self.pictures(["flag"], size + 2 * (size // 8))["flag"]
            return {"icon": tile.crop((start, start, start + size, start + size))}
        return self.pictures(names.GROUPS[group], size)

    def pictures(self, wanted: Collection[str], size: int) -> Pictures:
        grounds = {_BENEATH[name] for name in wanted if name in _BENEATH}
        beneath = {name: self._picture(name, size, {}) for name in grounds}
        return {name: beneath.get(name) or self._picture(name, size, beneath) for name in wanted}

    def marks(self, cell: int) -> Pictures:
        """Draw the RGBA marks that are laid over a photograph."""
        return {name: self._over_photo(name, cell) for name in names.MARKS if self.has_photo}

    def overlay_files(self, cell: int) -> dict[str, bytes]:
        """Return PNG files of the marks, and of the square under the pointer."""
        # The square is light with a dark rim, so that it shows on any tile.
        hover, rim = Image.new("RGBA", (cell, cell), (0, 0, 0, 56)), max(cell // 24, 1)
        hover.paste((255, 255, 255, 48), (rim, rim, cell - rim, cell - rim))
        return {name: encode(each) for name, each in (self.marks(cell) | {"hover": hover}).items()}

    def spread(self, size: tuple[int, int], cell: int, part: photo.Part = None) -> Image.Image:
        """Lay the photograph over a board of these rows and columns."""
        file, edges = self.skin.file(BOARD), self._over_photo("covered", cell)
        return photo.spread(file, self.skin.crop, size, edges, self._open_colour, part)

    def well(self, size: tuple[int, int], cell: int, side: int) -> Image.Image:
        """Draw the empty well of Blocks, of these rows and columns, in a rim `side` thick."""
        empty = self._picture("block-empty", cell, {})
        width, height = size[1] * cell, size[0] * cell
        image = Image.new("RGB", (width + 2 * side, height + 2 * side), self.skin.palette.border)
        if self.has_frame:
            # The well has no counters, and so no divider.
            boxes = names.boxes_of((side, width, side), (side, 0, 0, height, side))
            image = assembled(self._frame(side), boxes)
        if self.has_photo:
            # The photograph is mostly veiled, so that the pieces stand out from it.
            ground = channels(photo.mean_colour(empty))
            veil = Image.new("RGBA", empty.size, (*ground, 225))
            veil.paste((*ground, 175), (0, 0, cell - 1, cell - 1))
            inside = photo.spread(self.skin.file(BOARD), self.skin.crop, size, veil, "", None)
        else:
            inside = photo.repeated(empty, (width, height))
        image.paste(inside, (side, side))
        return image

    @cached_property
    def bar_colour(self) -> str:
        """This colour lies behind the counters and the face."""
        if not self.has_frame:
            return self._window
        return "#" + self._frame(1)[BEHIND_COUNTERS].tobytes().hex()

    @cached_property
    def _open_colour(self) -> str:
        return photo.mean_colour(self._picture("0", 16, {}).crop((3, 3, 12, 12)))

    @cached_property
    def _covered_colour(self) -> str:
        """Where a cell is shown by itself, it has the mean colour of the photograph."""
        mean = self.skin.picture(BOARD).resize((1, 1), Image.Resampling.BOX, reducing_gap=1)
        return photo.mean_colour(photo.kept_apart(mean, self._open_colour))

    def _picture(self, name: str, size: int, beneath: Pictures) -> Image.Image:
        if name in names.DIGITS:
            return self._digit(name, size)
        colour = self.bar_colour if name in names.FACES else self._window
        ground = beneath[_BENEATH[name]] if name in _BENEATH else colour
        if self.has_photo and name == "covered":
            ground = self._covered_colour
        if self.has_photo and name in ("covered", *names.MARKS):
            return _lay(self._over_photo(name, size), ground)
        if self.has_photo and name == "block-empty" and not self.skin.goes_with_photo(name):
            # A base's well may be white in a window that the photograph made dark.
            return Image.new("RGB", (size, size), colour)
        return _lay(_scaled(self.skin, name, (size, size)), ground)

    def _digit(self, name: str, height: int) -> Image.Image:
        skin = self.skin
        if COUNTER in skin.extras:
            # The digit takes its place in the counter box, with the gap that follows it.
            ground, margin = self._box_part("digit", height), round(2 * height / _BOX_HEIGHT)
            box = (max(ground.width - margin, 1), max(height - 2 * margin, 1))
            digit = _scaled(skin, name, box)
            ground.paste(digit, (0, margin), digit)
            return ground
        # The nearest skin that has digits sets the shape of all of them.
        first = skin.picture(max(names.DIGITS, key=lambda each: len(skin.supplier(each).layers)))
        box = (max(1, round(height * min(max(first.width / first.height, 0.3), 1))), height)
        return _lay(_legible(_scaled(skin, name, box), skin.palette), self.bar_colour)

    def _box_part(self, part: str, height: int) -> Image.Image:
        picture, (start, stop) = self.skin.picture(COUNTER), _BOX_PARTS[part]
        left, right = (round(x * picture.width / _BOX_WIDTH) for x in (start, stop))
        size = (max(round((stop - start) * height / _BOX_HEIGHT), 1), height)
        cut = picture.crop((left, 0, max(right, left + 1), picture.height))
        return _lay(_resize(cut, size, is_pixel_art(self.skin, COUNTER)), self.bar_colour)

    def _frame(self, side: int) -> Pictures:
        """Cut a frame whose edges are `side` thick. The pieces that stretch are one pixel long."""
        picture = self.skin.picture(FRAME)
        if picture.height < 36 or picture.width < 25:
            picture = picture.resize((25, 36), Image.Resampling.NEAREST)
        sources, pixel = piece_boxes(*picture.size), is_pixel_art(self.skin, FRAME)
        pieces = {}
        for piece, (left, top, right, bottom) in frame_boxes(side, 1, 1, 1).items():
            scaled = _resize(picture.crop(sources[piece]), (right - left, bottom - top), pixel)
            pieces[piece] = _lay(scaled, self._window)
        return pieces


def _over_photo(skin: Skin, name: str, cell: int) -> Image.Image:
    """A picture that came with the photograph is used as it is, and a base's is adapted to it."""
    if skin.goes_with_photo(name):
        return _scaled(skin, name, (cell, cell))
    if name == "covered":
        return photo.cell_edges(cell, skin.palette.window)
    drawn_for = skin.supplier(name).colours.get("window", skin.palette.window)
    return photo.on_badge(skin.picture(name), cell, is_dark(drawn_for))


def _lay(picture: Image.Image, beneath: Image.Image | str) -> Image.Image:
    """Return a picture as it looks on another one, or on a colour."""
    ground = Image.new("RGB", picture.size)
    ground.paste(beneath, (0, 0, *picture.size))
    ground.paste(picture, mask=picture)
    return ground


def _scaled(skin: Skin, name: str, box: tuple[int, int]) -> Image.Image:
    picture = skin.picture(name)
    width, height = picture.size
    stretch = width * box[1] / (height * box[0])
    if abs(stretch - 1) > 0.05 and not _is_opaque(picture):
        # A figure is shown whole, and keeps its shape.
        fit = (max(1, round(box[0] * min(stretch, 1))), max(1, round(box[1] / max(stretch, 1))))
        return centred(_resize(picture, fit, is_pixel_art(skin, name)), box)
    if not 0.8 <= stretch <= 1.25 and name not in names.DIGITS:
        # A tile fills its cell. One that is nearly square keeps its edges; others lose their ends.
        side = min(width, height)
        left, top = (width - side) // 2, (height - side) // 2
        picture = picture.crop((left, top, left + side, top + side))
    return _resize(picture, box, is_pixel_art(skin, name))


def is_pixel_art(skin: Skin, name: str) -> bool:
    scaling = skin.supplier(name).manifest.scaling
    return scaling == "pixel" if scaling else looks_like_pixel_art(skin.picture(name))


def looks_like_pixel_art(picture: Image.Image) -> bool:
    side = max(picture.size)
    return side <= 32 or (side <= 64 and picture.getcolors(32) is not None)


def _is_opaque(picture: Image.Image) -> bool:
    return picture.getchannel("A").getextrema() == (255, 255)


def _resize(picture: Image.Image, box: tuple[int, int], pixel: bool) -> Image.Image:
    shrink = picture.height / box[1]
    if pixel and shrink <= 1:
        return picture.resize(box, Image.Resampling.NEAREST)
    if shrink >= 2 and picture.size == (int(shrink) * box[0], int(shrink) * box[1]):
        return picture.reduce(int(shrink))
    # Averaging keeps an edge sharp with no halo, but needs several pixels to average.
    if shrink >= 3:
        return picture.resize(box, Image.Resampling.BOX)
    return picture.resize(box, Image.Resampling.HAMMING if shrink > 1 else Image.Resampling.BICUBIC)


def _legible(digit: Image.Image, palette: Palette) -> Image.Image:
    """A digit with no ground of its own was drawn for one window colour, and fades on another."""
    colours = digit.getcolors(digit.width * digit.height) or []
    solid = {"#" + bytes(c[:3]).hex() for _, c in colours if isinstance(c, tuple) and c[3] > 200}
    if not solid or _is_opaque(digit) or any(contrast(c, palette.window) >= 2 for c in solid):
        return digit
    inked = Image.new("RGBA", digit.size, channels(palette.text))
    inked.putalpha(digit.getchannel("A"))
    return inked
