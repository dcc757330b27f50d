"""A picture file as RGBA pixels, whatever program saved it."""

import io
import warnings

from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from sweeper.skins.errors import SkinError
from sweeper.skins.names import is_svg
from sweeper.skins.source import File

MOST_PIXELS = 50_000_000
LONGEST_SIDE = 10_000
# This is twice the largest cell, so a larger picture would show no more detail.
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
    except Exception:  # Broken EXIF data is no reason to refuse the picture itself.
        return image


def _damaged(file: File) -> SkinError:
    return SkinError("the picture is damaged or cut short").at(file=file.place)


def _open(file: File) -> ImageFile.ImageFile:
    """Read the header alone, and refuse a picture past the limits before it is decoded."""
    if is_svg(file.name):
        raise svg_error(file.place)
    data = file.read()
    try:
        # Pillow warns of pictures that are past our own limit, which is checked below.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data))
    except Image.DecompressionBombError as error:
        raise SkinError(
            "the picture has more than {millions} million pixels", millions=MOST_PIXELS // 1_000_000
        ).at(file=file.place) from error
    except UnidentifiedImageError as error:
        raise svg_error(file.place) if b"<svg" in data[:2000] else _unknown(file) from error
    except Exception as error:  # Pillow's decoders share no narrower class.
        raise _damaged(file) from error
    if image.format == "EPS":
        # Pillow would hand it to Ghostscript as a program, and no code in a skin is ever run.
        raise _unknown(file)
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


def _unknown(file: File) -> SkinError:
    refusal = SkinError("this is not a PNG, JPEG or other known picture, or it is cut short")
    return refusal.at(file=file.place)
