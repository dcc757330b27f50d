"""The frame that some skins draw around the counters and the board."""

import tkinter as tk

from sweeper.skins.frame import INSIDE, frame_boxes, piece_name
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.services.current_skin import CurrentSkin

_SIDE = 12
"""The thickness of the edges, at 100% scaling."""


def frame_side(theme: Theme, skin: CurrentSkin) -> int:
    """It is 0 for a skin without a frame."""
    return theme.px(_SIDE) if skin.has_frame else 0


def bar_colour(theme: Theme, skin: CurrentSkin) -> str:
    """The colour behind the counters."""
    piece = skin.sprites("frame", 1).pictures.get(piece_name(INSIDE[0])) if skin.has_frame else None
    return "#" + piece.rgb.hex() if piece else theme.palette.window


class FrameView(tk.Canvas):
    """It lies behind the counters and the board."""

    def __init__(self, parent: tk.Misc, theme: Theme, skin: CurrentSkin) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self._theme = theme
        self._skin = skin
        self._images: list[tk.PhotoImage] = []
        self._drawn: object = None
        self.bind("<Destroy>", lambda _event: self._images.clear())

    def surround(self, left: int, top: int, width: int, counters: int, board: int) -> None:
        """`left` and `width` are those of the inside, and `top` that of the frame itself."""
        side = frame_side(self._theme, self._skin)
        if not side:
            self.place_forget()
            return
        boxes, pieces = frame_boxes(side, width, counters, board), self._skin.sprites("frame", side)
        right, bottom = boxes[4, 2][2:]
        self.place(x=left - side, y=top, width=right, height=bottom)
        if self._drawn == (boxes, pieces):
            return
        self._drawn = (boxes, pieces)
        self.delete("all")
        self._images.clear()
        for piece, box in boxes.items():
            bitmap = pieces.pictures.get(piece_name(piece))
            if bitmap and piece in INSIDE:
                self.create_rectangle(box, fill="#" + bitmap.rgb.hex(), width=0)
            elif bitmap:
                self._images.append(
                    photo(self, _stretched(bitmap, box[2] - box[0], box[3] - box[1]))
                )
                self.create_image(box[:2], image=self._images[-1], anchor="nw")


def _stretched(piece: Bitmap, width: int, height: int) -> Bitmap:
    """A piece that is one pixel wide or high, repeated to a length."""
    line = 3 * piece.width
    lines = (piece.rgb[start : start + line] for start in range(0, len(piece.rgb), line))
    across, down = max(width // piece.width, 1), max(height // piece.height, 1)
    rgb = b"".join(each * across for each in lines) * down
    return Bitmap(piece.width * across, piece.height * down, rgb)
