"""Knows what the files of a skin are called, and the pieces of the picture of its frame."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, product

from sweeper.skins.sounds import SOUNDS

CELLS = ("covered", "pressed", *"012345678", "flag", "question", "wrong-flag", "mine", "exploded")
FACES = ("face-ready", "face-press", "face-won", "face-lost")
DIGITS = tuple(f"digit-{digit}" for digit in (*"0123456789", "minus"))
BLOCKS = tuple(f"block-{block}" for block in (*"iotszjl", "ghost", "empty"))
GROUPS = {"cells": CELLS, "faces": FACES, "digits": DIGITS, "blocks": BLOCKS}
PICTURES = (*CELLS, *FACES, *DIGITS, *BLOCKS)
MANIFEST = "skin.toml"
SOUND_FILES = tuple(f"{sound}.wav" for sound in SOUNDS)

BOARD, FRAME, COUNTER = "board", "window-frame", "counter-box"
EXTRAS = (BOARD, FRAME, COUNTER)
"""A skin can do without these pictures."""
MARKS = ("flag", "question", "wrong-flag")
# Other programs have files called "board" that are screenshots or backgrounds.
BOARD_STEM = "whole-board"
_ROLES = {name: name for name in (*PICTURES, FRAME, COUNTER)} | {BOARD_STEM: BOARD}

# Where two files give the same picture, the earlier suffix wins.
PICTURE_SUFFIXES = (
    *(".png", ".webp", ".bmp", ".gif", ".jpg", ".jpeg", ".jfif"),
    *(".tif", ".tiff", ".avif", ".jp2", ".tga", ".pcx", ".ppm", ".qoi"),
)
SVG_SUFFIXES = (".svg", ".svgz")
HEIC_SUFFIXES = (".heic", ".heif")
OFFERED_SUFFIXES = (*PICTURE_SUFFIXES, *HEIC_SUFFIXES)
"""An iPhone's photograph is listed too, so that the player learns why it cannot be read."""

# From the top, a frame's rows are the upper edge, the counters, the divider, the board and the
# lower edge. The columns and rows that are 1 long stretch to any length.
COLUMNS = (12, 1, 12)
ROWS = (11, 1, 11, 1, 12)
PIECES = tuple(f"frame-{row}-{column}" for row in range(5) for column in range(3))
INSIDE = BEHIND_COUNTERS, BEHIND_BOARD = "frame-1-1", "frame-3-1"

Box = tuple[int, int, int, int]


def is_system_file(name: str) -> bool:
    """Tell whether the operating system made this file or folder, and not the author."""
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)


def is_unreadable_picture(name: str) -> bool:
    return name.lower().endswith(SVG_SUFFIXES + HEIC_SUFFIXES)


def preference(file: str) -> tuple[int, int, str]:
    """Sort the files that give the same picture: by format, and then by the shorter name."""
    suffix = "." + file.lower().rpartition(".")[2]
    return PICTURE_SUFFIXES.index(suffix) if is_picture(file) else 0, len(file), file


def stem_of(name: str) -> str:
    """Spell a file's name our way, without its suffix, even one that was typed twice."""
    stem = name.lower().rpartition(".")[0] or name.lower()
    if is_picture(stem):
        stem = stem.rpartition(".")[0]
    return stem.strip().replace("_", "-").replace(" ", "-")


def role_of(name: str) -> str | None:
    """Tell by its exact name which picture or sound a file is, or that it is the MANIFEST."""
    if name.lower() in (MANIFEST, MANIFEST + ".txt"):  # Notepad adds .txt, and Windows hides it.
        return MANIFEST
    if name.lower() in SOUND_FILES:
        return name.lower()
    return _ROLES.get(stem_of(name)) if is_picture(name) else None


def piece_boxes(width: int, height: int) -> dict[str, Box]:
    """Locate the pieces in a frame's picture of this size."""
    across, down = width / sum(COLUMNS), height / sum(ROWS)
    return boxes_of([length * across for length in COLUMNS], [length * down for length in ROWS])


def bar_height(side: int) -> int:
    """The upper edge and the divider are this high where the other edges are `side` thick."""
    return round(side * ROWS[0] / COLUMNS[0])


def frame_boxes(side: int, width: int, counters: int, board: int) -> dict[str, Box]:
    """Lay the pieces around counters and a board of these heights and this width."""
    bar = bar_height(side)
    return boxes_of((side, width, side), (bar, counters, bar, board, side))


def boxes_of(widths: Sequence[float], heights: Sequence[float]) -> dict[str, Box]:
    """Locate the pieces of a frame that has columns and rows of these lengths."""
    xs, ys = ([round(end) for end in accumulate(each, initial=0.0)] for each in (widths, heights))
    spans = zip(PIECES, product(pairwise(ys), pairwise(xs)), strict=True)
    return {piece: (left, top, right, bottom) for piece, ((top, bottom), (left, right)) in spans}
