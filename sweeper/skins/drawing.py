"""Shapes with smooth edges, and pictures as the bytes of a file."""

import io

from PIL import Image, ImageDraw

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


def encode(image: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
