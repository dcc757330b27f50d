"""Draws shapes with smooth edges, puts pictures together, and gives them as a file's bytes."""

import io
from collections.abc import Mapping

from PIL import Image, ImageDraw

from sweeper.skins.names import PIECES, Box

SCALE = 4


class Drawing:
    """Pillow's shapes have jagged edges, so they are drawn too large and the picture is shrunk.

    `size` is that of the finished picture, and `pen` takes coordinates `scale` times as large.
    """

    def __init__(
        self,
        mode: str,
        size: tuple[int, int],
        ground: str | tuple[int, ...] = "#00000000",
        scale: int = SCALE,
    ) -> None:
        self.scale = scale
        self.large = Image.new(mode, (size[0] * scale, size[1] * scale), ground)
        self.pen = ImageDraw.Draw(self.large, "RGBA")

    def finish(self) -> Image.Image:
        return self.large.reduce(self.scale)


def centred(
    picture: Image.Image, size: tuple[int, int], ground: tuple[int, ...] = (0, 0, 0, 0)
) -> Image.Image:
    """Give an RGBA picture the margins that bring it to a size."""
    whole = Image.new("RGBA", size, ground)
    whole.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return whole


def assembled(pieces: Mapping[str, Image.Image], boxes: Mapping[str, Box]) -> Image.Image:
    """Put a frame together, with each piece stretched over its box."""
    image = Image.new(pieces[PIECES[-1]].mode, boxes[PIECES[-1]][2:])
    for name, (left, top, right, bottom) in boxes.items():
        if all(size := (right - left, bottom - top)):
            image.paste(pieces[name].resize(size, Image.Resampling.NEAREST), (left, top))
    return image


def encode(image: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
