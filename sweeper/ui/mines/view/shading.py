"""Looks that are worked out from any skin's tiles. They need no Pillow, which is slow to import."""

import struct
import zlib

from sweeper.skins.load import Bitmap

_FAINT = bytes(value * 3 // 10 for value in range(256))
_REST = bytes(value - _FAINT[value] for value in range(256))


def dimmed(number: Bitmap, blank: Bitmap) -> Bitmap:
    """A number that has mostly faded into the blank open cell."""
    # No byte of the sum passes 255, so two long integers add all the pixels at once.
    total = int.from_bytes(number.rgb.translate(_FAINT)) + int.from_bytes(
        blank.rgb.translate(_REST)
    )
    return number._replace(rgb=total.to_bytes(len(number.rgb)))


def hover_png(side: int) -> bytes:
    """A translucent square, light with a dark rim, so that it shows on any tile."""
    width = max(side // 24, 1)
    rim, fill = bytes((0, 0, 0, 56)), bytes((255, 255, 255, 48))
    edge = (b"\0" + rim * side) * width
    middle = b"\0" + rim * width + fill * (side - 2 * width) + rim * width
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(edge + middle * (side - 2 * width) + edge),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
