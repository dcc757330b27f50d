"""Lists the files of a skin in a folder, in a zip or alone, and decodes their pictures."""

import contextlib
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError

from sweeper import zips
from sweeper.errors import excerpt
from sweeper.files import as_file_error, read_bytes, too_large
from sweeper.skins import names
from sweeper.skins.drawing import encode
from sweeper.skins.find import MAX_FILES, SkinError, scan_folder
from sweeper.skins.sounds import sound_seconds

MAX_FILE_BYTES = 32 << 20
MAX_PHOTO_BYTES = 160 << 20
MAX_ZIP_BYTES = 64 << 20
MAX_PIXELS = 50_000_000
LONGEST_SIDE = 10_000
# This is twice the largest cell, so a larger picture would show no more detail.
USEFUL_SIDE = 384
PHOTO_SIDE = 2560
# A JPEG is decoded at a fraction of its size, so it may be far larger than other pictures.
_MAX_JPEG_PIXELS = 250_000_000
# The decoder of a progressive JPEG keeps two bytes for each sample of the full size.
_MAX_PROGRESSIVE_SAMPLES = 400_000_000
# The importer takes one nested call for each folder, so deeper entries of a zip are ignored.
_DEEPEST_ENTRY = 100
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypmif1", b"ftypmsf1")


@dataclass(frozen=True, eq=False)
class File:
    """`name` is the path inside the skin, and `place` the one to show in a message."""

    name: str
    place: str
    size: int
    reader: Callable[[], bytes]
    is_derived: bool = False
    """A derived file is a PNG that was made from the named one, such as a piece of a sheet."""
    decoded: dict[object, Image.Image] = field(default_factory=dict)
    """These pictures were made from the file, and are kept for as long as it is."""

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def base(self) -> str:
        return self.name.rpartition("/")[2]

    @cached_property
    def role(self) -> str | None:
        """Only a file with one of our exact names has a role of its own."""
        return names.role_of(self.base)

    @cached_property
    def dimensions(self) -> tuple[int, int]:
        with _opened(self, MAX_PHOTO_BYTES) as image:
            return image.size

    def picture(self, role: str = "", side: int = PHOTO_SIDE) -> Image.Image:
        """Return a photograph as RGB, or a tile as RGBA. It is shared, and must not be drawn on."""
        key = side if role == names.BOARD else 0
        if key not in self.decoded:
            self.decoded[key] = _decode_photo(self, side) if key else self.decode()
        return self.decoded[key]

    def decode(self, *, whole: bool = False) -> Image.Image:
        """Return a new, upright RGBA picture. A large one is reduced unless wanted `whole`."""
        with _opened(self, MAX_FILE_BYTES) as original:
            _limit_tile(original, whole)
            original.load()
            image = _upright(original) if "exif" in original.info else original
            image = _in_eight_bits(image).convert("RGBA")
        if original.format == "BMP" and not image.getbbox():
            # Programs that know nothing of alpha leave a bitmap's fourth byte at zero.
            image.putalpha(255)
        factor = min(image.size) // USEFUL_SIDE
        if factor > 1 and not whole:
            image = image.reduce(factor)
        image.info.clear()
        return image

    def pixels_to_decode(self) -> int:
        """Tell from its header alone how costly a tile is."""
        with _opened(self, MAX_FILE_BYTES) as image:
            _limit_tile(image, whole=False)
            return image.width * image.height

    def unreadable(self, data: bytes = b"") -> SkinError:
        """Say why a picture in a format that Pillow does not know is refused."""
        if self.name.lower().endswith(names.SVG_SUFFIXES) or b"<svg" in data[:2000]:
            refusal = SkinError("SVG cannot be drawn; save the picture as PNG")
        elif self.name.lower().endswith(names.HEIC_SUFFIXES) or data[4:12] in _HEIC_BRANDS:
            refusal = SkinError("HEIC, the iPhone's format, cannot be read; save the photo as JPEG")
        else:
            refusal = SkinError(
                "this is not a PNG, JPEG or other known picture, or it is cut short"
            )
        return refusal.at(file=self.place)

    def sound(self) -> bytes:
        with as_file_error(self.place):
            sound_seconds(data := self.read())
        return data

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        with as_file_error(self.place):
            if self.size > limit:
                raise too_large(limit)
            return self.reader()

    def derived(self, picture: Image.Image) -> "File":
        return replace(in_memory(self.name, self.place, encode(picture)), is_derived=True)


Roles = dict[str, File]
"""A skin's files are keyed by what `names.role_of` says of them."""


def by_role(files: Iterable[File]) -> Roles:
    """Pick the files that have our names."""
    ordered = sorted(files, key=lambda file: names.preference(file.name), reverse=True)
    return {file.role: file for file in ordered if file.role and not file.folder}


def in_memory(name: str, place: str, data: bytes) -> File:
    return File(name, place, len(data), lambda: data)


def file_at(path: Path, name: str = "") -> File:
    with as_file_error(path):
        reader = partial(read_bytes, path, MAX_PHOTO_BYTES)
        return File(name or path.name, str(path), path.stat().st_size, reader)


def skin_files(path: Path) -> list[File]:
    with as_file_error(path):
        if path.is_dir():
            files = [file_at(path / name, name) for name in scan_folder(path)]
        elif not path.is_file():
            raise SkinError("no skin lies at this path")
        elif path.suffix.lower() == ".zip" or _starts_as_zip(path):
            files = _zip_files(path)
        else:
            return [file_at(path)]
        if len(files) > MAX_FILES:
            raise SkinError("a skin may hold {count} files at most", count=MAX_FILES)
    # A zip that was added to may hold a name twice, and then the later file counts.
    return sorted({file.name: file for file in files}.values(), key=lambda file: file.name)


def _starts_as_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\3\4"


def _zip_files(path: Path) -> list[File]:
    members = zips.members(io.BytesIO(read_bytes(path, MAX_ZIP_BYTES)))
    if sum(member.size for member in members) > MAX_ZIP_BYTES:
        raise SkinError("the zip unpacks to more than {size} MB", size=MAX_ZIP_BYTES >> 20)
    files = []
    for member in members:
        parts = [part for part in member.name.split("/") if part not in ("", ".")]
        if member.is_link or ".." in parts or re.match(r"/|[A-Za-z]:", member.name):
            raise SkinError("the entry {name} leads outside the folder", name=excerpt(member.name))
        if 0 < len(parts) <= _DEEPEST_ENTRY and not any(map(names.is_system_file, parts)):
            files.append(File("/".join(parts), f"{path}/{member.name}", member.size, member.read))
    return files


def _decode_photo(file: File, side: int) -> Image.Image:
    """Return the picture upright, in sRGB, opaque, and at most `side` long."""
    with _opened(file, MAX_PHOTO_BYTES) as image:
        shrink = max(max(image.size) / side, 1)
        image.draft(None, (int(image.width / shrink) or 1, int(image.height / shrink) or 1))
        if image.width * image.height > MAX_PIXELS:
            raise _too_many_pixels(MAX_PIXELS)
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
    image.info.clear()
    return image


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


def _too_many_pixels(limit: float) -> SkinError:
    millions = int(limit // 1_000_000)
    return SkinError("the picture has more than {millions} million pixels", millions=millions)


@contextlib.contextmanager
def _opened(file: File, max_bytes: int) -> Iterator[Image.Image]:
    """Read the header alone. Whatever goes wrong in the block is blamed on the file."""
    data = file.read(max_bytes)
    try:
        # Pillow warns of pictures that are past our own limit, which the caller checks.
        with warnings.catch_warnings(action="ignore"):
            # Image.open would refuse a large JPEG, though it is never decoded at its full size.
            opener = JpegImagePlugin.JpegImageFile if data[:3] == b"\xff\xd8\xff" else Image.open
            image: Image.Image = opener(io.BytesIO(data))
        if image.format == "EPS":
            # Pillow would hand it to Ghostscript as a program, and no code in a skin is ever run.
            raise file.unreadable()
        if isinstance(image, JpegImagePlugin.JpegImageFile):
            _limit_jpeg(image)
        yield image
    except SkinError as error:
        raise error.at(file=file.place) from None
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(MAX_PIXELS).at(file=file.place) from error
    except UnidentifiedImageError as error:
        raise file.unreadable(data) from error
    except Exception as error:  # Pillow's decoders share no narrower class.
        raise SkinError("the picture is damaged or cut short").at(file=file.place) from error


def _limit_jpeg(image: JpegImagePlugin.JpegImageFile) -> None:
    limit: float = _MAX_JPEG_PIXELS
    samples = [across * down for _channel, across, down, _table in image.layer]
    if image.info.get("progressive") and any(samples):
        limit = min(limit, _MAX_PROGRESSIVE_SAMPLES * max(samples) / sum(samples))
    if image.width * image.height > limit:
        raise _too_many_pixels(limit)


def _limit_tile(image: Image.Image, whole: bool) -> None:
    """Have a JPEG decoded no larger than is needed, and refuse a picture past the limits."""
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
        )
