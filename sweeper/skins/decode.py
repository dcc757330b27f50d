"""A picture file as RGBA pixels, whatever program saved it."""

import io

from PIL import Image, ImageFile, ImageOps

from sweeper.skins.errors import SkinError
from sweeper.skins.names import is_svg
from sweeper.skins.source import File

MOST_PIXELS = 50_000_000
LONGEST_SIDE = 10_000
# Twice the largest cell: more than this is never seen.
USEFUL_SIDE = 384


def svg_error(place: str) -> SkinError:
    return SkinError("SVG cannot be drawn; save the picture as PNG").at(file=place)


def measure(file: File) -> tuple[int, int]:
    return _open(file).size


def decode_picture(file: File, *, whole: bool = False) -> Image.Image:
    """The picture, upright. A large one comes back reduced unless it is wanted `whole`."""
    image: Image.Image = _open(file)
    kind = image.format
    try:
        if not whole:
            image.draft("RGB", (USEFUL_SIDE, USEFUL_SIDE))
        image.load()
        if "exif" in image.info:
            image = _upright(image)
        if image.mode.startswith("I"):
            # Pillow would clip 16-bit grey to white.
            image = image.convert("I").point(lambda value: value / 257).convert("L")
        if image.mode != "RGBA":
            image = image.convert("RGBA")
    except Exception as error:  # Pillow's decoders share no narrower class
        raise _damaged(file) from error
    if kind == "BMP" and not image.getbbox():
        # Programs that know nothing of alpha leave a bitmap's fourth byte at zero.
        image.putalpha(255)
    factor = min(image.size) // USEFUL_SIDE
    if factor > 1 and not whole:
        image = image.reduce(factor)
    image.info.clear()
    return image


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image) or image
    except Exception:  # a camera's broken notes are no reason to refuse its picture
        return image


def _damaged(file: File) -> SkinError:
    return SkinError("the picture is damaged or cut short").at(file=file.place)


def _open(file: File) -> ImageFile.ImageFile:
    """Read the header alone, and refuse a picture past the limits before it is decoded."""
    if is_svg(file.name):
        raise svg_error(file.place)
    data = file.read()
    reader = _reader(data)
    if reader is None:
        if b"<svg" in data[:2000]:
            raise svg_error(file.place)
        if len(data) < 12:
            raise _damaged(file)
        raise SkinError("this is not a PNG, BMP, GIF, JPEG or WebP picture").at(file=file.place)
    try:
        image = reader(io.BytesIO(data))
    except Exception as error:
        raise _damaged(file) from error
    if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
        raise SkinError(
            "the picture is {width}×{height}; the limit is {side} pixels a side"
            " and {millions} million in all",
            width=image.width,
            height=image.height,
            side=LONGEST_SIDE,
            millions=MOST_PIXELS // 1_000_000,
        ).at(file=file.place)
    return image


def _reader(data: bytes) -> type[ImageFile.ImageFile] | None:
    """Chosen by content, as suffixes lie. Image.open would import, and try, dozens of others."""
    if data.startswith(b"\x89PNG"):
        from PIL.PngImagePlugin import PngImageFile

        return PngImageFile
    if data.startswith(b"BM"):
        from PIL.BmpImagePlugin import BmpImageFile

        return BmpImageFile
    if data.startswith(b"GIF8"):
        from PIL.GifImagePlugin import GifImageFile

        return GifImageFile
    if data.startswith(b"\xff\xd8"):
        from PIL.JpegImagePlugin import JpegImageFile

        return JpegImageFile
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        from PIL.WebPImagePlugin import WebPImageFile

        return WebPImageFile
    return None
