"""A picture file as RGBA pixels, whatever program saved it."""

import contextlib
import io
import warnings
from collections.abc import Iterable

from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from sweeper.skins.errors import SkinError
from sweeper.skins.names import is_svg
from sweeper.skins.source import MAX_FILE_BYTES, MAX_PHOTO_BYTES, File

MAX_PIXELS = 50_000_000
LONGEST_SIDE = 10_000
# This is twice the largest cell, so a larger picture would show no more detail.
USEFUL_SIDE = 384
PHOTO_SIDE = 2560
MAX_PIXELS_IN_ALL = 100_000_000


def svg_error(place: str) -> SkinError:
    return SkinError("SVG cannot be drawn; save the picture as PNG").at(file=place)


def measure(file: File) -> tuple[int, int]:
    return _open(file).size


def measure_photo(file: File) -> tuple[int, int]:
    return _header(file, MAX_PHOTO_BYTES).size


def check_pixels_in_all(files: Iterable[File]) -> None:
    """Refuse pictures that would take too long together. Only their headers are read."""
    total = 0
    for file in files:
        image = _open(file)
        image.draft("RGB", (USEFUL_SIDE, USEFUL_SIDE))
        total += image.width * image.height
        if total > MAX_PIXELS_IN_ALL:
            raise SkinError(
                "a skin's pictures may have {millions} million pixels in all",
                millions=MAX_PIXELS_IN_ALL // 1_000_000,
            )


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
        image = _in_eight_bits(image)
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


def decode_photo(file: File, side: int = PHOTO_SIDE) -> Image.Image:
    """A picture for the whole board: upright, in sRGB, opaque, and at most `side` long."""
    image: Image.Image = _header(file, MAX_PHOTO_BYTES)
    # A JPEG can be decoded at a fraction of its size, so only that size is held to the limit.
    shrink = max(max(image.size) / side, 1)
    image.draft(None, (int(image.width / shrink) or 1, int(image.height / shrink) or 1))
    if image.width * image.height > MAX_PIXELS:
        raise _too_many_pixels(file)
    try:
        image.load()
        profile = image.info.get("icc_profile")
        image = _in_eight_bits(image)
        if image.has_transparency_data:
            figure = image.convert("RGBA")
            image = Image.new("RGB", image.size, "white")
            image.paste(figure, mask=figure)
            image.info = figure.info
        elif image.mode not in ("RGB", "L", "CMYK"):
            image = image.convert("RGB")
        image.thumbnail((side, side), Image.Resampling.HAMMING)
        image = _upright(image)
        image = (_in_srgb(image, profile) if profile else image).convert("RGB")
    except Exception as error:  # Pillow's decoders share no narrower class.
        raise _damaged(file) from error
    image.info.clear()
    return image


def encode_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit grey to white."""
    if not image.mode.startswith("I"):
        return image
    return image.convert("I").point(lambda value: value / 257).convert("L")


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    # A broken profile is no reason to refuse the picture itself.
    with contextlib.suppress(ImageCms.PyCMSError, OSError):
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image) or image
    except Exception:  # Broken EXIF data is no reason to refuse the picture itself.
        return image


def _damaged(file: File) -> SkinError:
    return SkinError("the picture is damaged or cut short").at(file=file.place)


def _too_many_pixels(file: File) -> SkinError:
    return SkinError(
        "the picture has more than {millions} million pixels", millions=MAX_PIXELS // 1_000_000
    ).at(file=file.place)


def _header(file: File, most_bytes: int) -> ImageFile.ImageFile:
    if is_svg(file.name):
        raise svg_error(file.place)
    data = file.read(most_bytes)
    try:
        # Pillow warns of pictures that are past our own limit, which the caller checks.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data))
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(file) from error
    except UnidentifiedImageError as error:
        raise svg_error(file.place) if b"<svg" in data[:2000] else _unknown(file) from error
    except Exception as error:  # Pillow's decoders share no narrower class.
        raise _damaged(file) from error
    if image.format == "EPS":
        # Pillow would hand it to Ghostscript as a program, and no code in a skin is ever run.
        raise _unknown(file)
    return image


def _open(file: File) -> ImageFile.ImageFile:
    """Read the header alone, and refuse a picture past the limits before it is decoded."""
    image = _header(file, MAX_FILE_BYTES)
    if image.width * image.height > MAX_PIXELS or max(image.size) > LONGEST_SIDE:
        raise SkinError(
            "the picture is {width}×{height}; the limit is {side} pixels a side"
            " and {millions} million in all",
            width=image.width,
            height=image.height,
            side=LONGEST_SIDE,
            millions=MAX_PIXELS // 1_000_000,
        ).at(file=file.place)
    return image


def _unknown(file: File) -> SkinError:
    refusal = SkinError("this is not a PNG, JPEG or other known picture, or it is cut short")
    return refusal.at(file=file.place)
