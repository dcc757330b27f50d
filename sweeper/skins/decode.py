"""A picture file as RGBA pixels, whatever program saved it."""

import contextlib
import io
import warnings

from PIL import Image, ImageCms, ImageFile, ImageOps, JpegImagePlugin, UnidentifiedImageError

from sweeper.skins import names
from sweeper.skins.files import MAX_FILE_BYTES, MAX_PHOTO_BYTES, File
from sweeper.skins.find import SkinError

MAX_PIXELS = 50_000_000
LONGEST_SIDE = 10_000
# This is twice the largest cell, so a larger picture would show no more detail.
USEFUL_SIDE = 384
PHOTO_SIDE = 2560
# A JPEG is decoded at a fraction of its size, so it may be far larger than other pictures.
_MAX_JPEG_PIXELS = 250_000_000
# The decoder of a progressive JPEG keeps two bytes for each sample of the full size.
_MAX_PROGRESSIVE_SAMPLES = 400_000_000
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypmif1", b"ftypmsf1")


def picture_of(file: File, role: str = "", side: int = PHOTO_SIDE) -> Image.Image:
    """The picture as a role needs it. It is decoded once, and must not be drawn on."""
    key = side if role == names.BOARD else 0
    if key not in file.decoded:
        file.decoded[key] = _decode_photo(file, side) if key else decode_picture(file)
    return file.decoded[key]


def measure(file: File) -> tuple[int, int]:
    return _header(file, MAX_PHOTO_BYTES).size


def pixels_to_decode(file: File) -> int:
    """How costly a tile is. Only its header is read."""
    image = _open(file, whole=False)
    return image.width * image.height


def decode_picture(file: File, *, whole: bool = False) -> Image.Image:
    """The picture, upright. A large one comes back reduced unless it is wanted `whole`."""
    image: Image.Image = _open(file, whole)
    kind = image.format
    try:
        image.load()
        if "exif" in image.info:
            image = _upright(image)
        image = _in_eight_bits(image)
        if image.mode != "RGBA":
            image = image.convert("RGBA")
    except Exception as error:  # Pillow's decoders share no narrower class.
        raise _damaged(file) from error
    if kind == "BMP" and not image.getbbox():
        # Programs that know nothing of alpha leave a bitmap's fourth byte at zero.
        image.putalpha(255)
    factor = min(image.size) // USEFUL_SIDE
    if factor > 1 and not whole:
        image = image.reduce(factor)
    image.info.clear()
    return image


def _decode_photo(file: File, side: int) -> Image.Image:
    """A picture for the whole board: upright, in sRGB, opaque, and at most `side` long."""
    image: Image.Image = _header(file, MAX_PHOTO_BYTES)
    shrink = max(max(image.size) / side, 1)
    image.draft(None, (int(image.width / shrink) or 1, int(image.height / shrink) or 1))
    if image.width * image.height > MAX_PIXELS:
        raise _too_many_pixels(file, MAX_PIXELS)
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


def unreadable(file: File, data: bytes = b"") -> SkinError:
    """The refusal of a picture in a format that Pillow does not know."""
    if file.name.lower().endswith(names.SVG_SUFFIXES) or b"<svg" in data[:2000]:
        refusal = SkinError("SVG cannot be drawn; save the picture as PNG")
    elif file.name.lower().endswith(names.HEIC_SUFFIXES) or data[4:12] in _HEIC_BRANDS:
        refusal = SkinError("HEIC, the iPhone's format, cannot be read; save the photo as JPEG")
    else:
        refusal = SkinError("this is not a PNG, JPEG or other known picture, or it is cut short")
    return refusal.at(file=file.place)


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit grey to white."""
    if not image.mode.startswith("I"):
        return image
    return image.convert("I").point(lambda value: value / 257).convert("L")


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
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


def _too_many_pixels(file: File, limit: float) -> SkinError:
    return SkinError(
        "the picture has more than {millions} million pixels", millions=int(limit // 1_000_000)
    ).at(file=file.place)


def _header(file: File, max_bytes: int) -> ImageFile.ImageFile:
    data = file.read(max_bytes)
    try:
        # Pillow warns of pictures that are past our own limit, which the caller checks.
        with warnings.catch_warnings(action="ignore"):
            # Image.open would refuse a large JPEG, though it is never decoded at its full size.
            opener = JpegImagePlugin.JpegImageFile if data[:3] == b"\xff\xd8\xff" else Image.open
            image: ImageFile.ImageFile = opener(io.BytesIO(data))
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(file, MAX_PIXELS) from error
    except UnidentifiedImageError as error:
        raise unreadable(file, data) from error
    except Exception as error:  # Pillow's decoders share no narrower class.
        raise _damaged(file) from error
    if image.format == "EPS":
        # Pillow would hand it to Ghostscript as a program, and no code in a skin is ever run.
        raise unreadable(file)
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        limit: float = _MAX_JPEG_PIXELS
        samples = [across * down for _channel, across, down, _table in image.layer]
        if image.info.get("progressive") and any(samples):
            limit = min(limit, _MAX_PROGRESSIVE_SAMPLES * max(samples) / sum(samples))
        if image.width * image.height > limit:
            raise _too_many_pixels(file, limit)
    return image


def _open(file: File, whole: bool) -> ImageFile.ImageFile:
    """Read the header alone, and refuse a picture past the limits before it is decoded."""
    image = _header(file, MAX_FILE_BYTES)
    width, height = image.size
    if not whole:
        image.draft("RGB", (USEFUL_SIDE, USEFUL_SIDE))
    if image.width * image.height > MAX_PIXELS or max(image.size) > LONGEST_SIDE:
        raise SkinError(
            "the picture is {width}×{height}; the limit is {side} pixels a side"
            " and {millions} million in all",
            width=width,
            height=height,
            side=LONGEST_SIDE,
            millions=MAX_PIXELS // 1_000_000,
        ).at(file=file.place)
    return image
