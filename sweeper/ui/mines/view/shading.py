"""Looks that are worked out from any skin's tiles. They need no Pillow, which is slow to import."""

import struct
import tkinter as tk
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


def hover_square(side: int) -> Bitmap:
    """A translucent square in RGBA, light with a dark rim, so that it shows on any tile."""
    width = max(side // 24, 1)
    rim, fill = bytes((0, 0, 0, 56)), bytes((255, 255, 255, 48))
    edge, middle = rim * side * width, rim * width + fill * (side - 2 * width) + rim * width
    return Bitmap(side, side, edge + middle * (side - 2 * width) + edge)


def translucent_image(widget: tk.Misc, picture: Bitmap) -> str:
    """The name of a new Tk image of RGBA pixels, which Tk reads only as a PNG file."""
    width, height, rgba = picture
    lines = (rgba[start : start + 4 * width] for start in range(0, len(rgba), 4 * width))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + line for line in lines), 0),
        b"IEND",
    )
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
    return str(widget.tk.call("image", "create", "photo", "-format", "png", "-data", png))
