"""Looks that are worked out from any skin's tiles. They need no Pillow, which is slow to import."""

import tkinter as tk

from sweeper.skins.sprites import Bitmap

_FAINT = bytes(value * 3 // 10 for value in range(256))
_REST = bytes(value - _FAINT[value] for value in range(256))


def dimmed(number: Bitmap, blank: Bitmap) -> Bitmap:
    """A number that has mostly faded into the blank open cell."""
    # No byte of the sum passes 255, so two long integers add all the pixels at once.
    total = int.from_bytes(number.rgb.translate(_FAINT)) + int.from_bytes(
        blank.rgb.translate(_REST)
    )
    return number._replace(rgb=total.to_bytes(len(number.rgb)))


def translucent_image(widget: tk.Misc, png: bytes) -> str:
    """The name of a new Tk image. Tk reads translucent pixels only from a PNG file."""
    return str(widget.tk.call("image", "create", "photo", "-format", "png", "-data", png))
