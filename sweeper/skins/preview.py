"""Draws small scenes with the real pictures of a skin."""

from collections.abc import Mapping, Sequence

from PIL import Image

from sweeper.skins import names
from sweeper.skins.names import frame_boxes, piece_name
from sweeper.skins.render import (
    bar_colour,
    render,
    render_overlays,
    render_pictures,
    render_well,
    spread,
)
from sweeper.skins.skin import Skin

# A dot is an open cell, whose number follows from the mines around it.
_MINES = "mF*!"
_CELLS = {
    **dict.fromkeys("#m", "covered"),
    "F": "flag",
    "?": "question",
    "X": "wrong-flag",
    "*": "mine",
    "!": "exploded",
}
_GLIMPSE = (
    "...F###",
    "....m?#",
    ".F.F*m#",
    "....m##",
)
_BOARD = (
    "....F....m###m##",
    ".........##m####",
    ".F....F..F?##*##",
    "......F...F#X###",
    "..F...FF..F.*#m#",
    ".FF.......FF!###",
    "#m#F.F......*##m",
    "###m##m.....####",
)
_SCENE = (
    "....F###m",
    ".....m###",
    ".F..F?###",
    "....F##m#",
    "..FF*####",
    "..F.!#X##",
    "..FF*###m",
    "....m####",
)
# Most of a picture that spreads over the board is left in sight.
_PHOTO_GLIMPSE = ("#######", "#######", ".F##m##", "...F###")
_PHOTO_SCENE = (*["#" * 9] * 3, "m########", ".F#?#####", "..m##X###", "..F!#####", "...F*####")
_BLOCKS = {"g": "block-ghost"} | {b: f"block-{b}" for b in "iotszjl"}
_WELL = (
    "........",
    "..ttt...",
    "...t....",
    "........",
    "........",
    "i.......",
    "i.....oo",
    "i.ggg.oo",
    "izzg.ssl",
    "j.zzss.l",
    "jjj...ll",
)


def glimpse(skin: Skin, cell: int) -> Image.Image:
    """Draw a corner of a game, for the gallery."""
    return _board(skin, _PHOTO_GLIMPSE if names.BOARD in skin.extras else _GLIMPSE, cell)


def glimpse_size(cell: int) -> tuple[int, int]:
    return len(_GLIMPSE[0]) * cell, len(_GLIMPSE) * cell


def preview(skin: Skin, cell: int) -> Image.Image:
    """Draw both games side by side, with every picture of a cell, a face and a digit."""
    margin, board_width = cell // 2, len(_BOARD[0]) * cell
    cells = render(skin, "cells", cell)
    digits = render(skin, "digits", cell)
    left, right = _tiled([names.DIGITS[:5]], digits), _tiled([names.DIGITS[5:]], digits)
    well = _well(skin, cell)
    size = (board_width + len(_WELL[0]) * cell + 3 * margin, len(_WELL) * cell + 2 * margin)
    image = Image.new("RGB", size, skin.palette.window)
    image.paste(left, (margin, margin))
    for place, face in enumerate(render(skin, "faces", cell).values(), -2):
        image.paste(face, (margin + board_width // 2 + place * cell * 5 // 4 + cell // 8, margin))
    image.paste(right, (margin + board_width - right.width, margin))
    image.paste(_board(skin, _BOARD, cell), (margin, 2 * margin + cell))
    image.paste(_tiled([names.CELLS], cells), (margin, image.height - margin - cell))
    frame = (well.height - len(_WELL) * cell) // 2
    image.paste(well, (board_width + 2 * margin - frame, margin - frame))
    return image


def scene(skin: Skin, cell: int) -> Image.Image:
    """Draw a small window of Minesweeper, with its counters, its face and any frame."""
    board = _board(skin, _PHOTO_SCENE if names.BOARD in skin.extras else _SCENE, cell)
    side, bar = cell * 3 // 8, cell * 15 // 8
    boxes = frame_boxes(side, board.width, bar, board.height)
    image = Image.new("RGB", scene_size(cell), skin.palette.window)
    if names.FRAME in skin.extras:
        pieces = render(skin, "frame", side)
        for piece, (left, top, right, bottom) in boxes.items():
            image.paste(pieces[piece_name(piece)].resize((right - left, bottom - top)), (left, top))
    image.paste(board, boxes[3, 1][:2])
    left, top, right, bottom = boxes[1, 1]
    image.paste(bar_colour(skin), boxes[1, 1])
    height = cell * 25 // 16 if names.COUNTER in skin.extras else cell
    mines, clock = _counter(skin, "012", height), _counter(skin, "345", height)
    face = render_pictures(skin, ["face-ready"], cell * 26 // 16)["face-ready"]
    inset = cell // 8 if names.FRAME in skin.extras else 0
    places = (left + inset, (left + right - face.width) // 2, right - inset - clock.width)
    for x, part in zip(places, (mines, face, clock), strict=True):
        image.paste(part, (x, (top + bottom - part.height) // 2))
    return image


def scene_size(cell: int) -> tuple[int, int]:
    width, height = len(_SCENE[0]) * cell, len(_SCENE) * cell
    return frame_boxes(cell * 3 // 8, width, cell * 15 // 8, height)[4, 2][2:]


def _well(skin: Skin, cell: int) -> Image.Image:
    side = cell * 3 // 8
    image = render_well(skin, (len(_WELL), len(_WELL[0])), cell, side)
    blocks = render(skin, "blocks", cell)
    for y, row in enumerate(_WELL):
        for x, mark in enumerate(row):
            if mark in _BLOCKS:
                image.paste(blocks[_BLOCKS[mark]], (side + x * cell, side + y * cell))
    if names.FRAME in skin.extras:
        return image
    return image.crop((side, side, image.width - side, image.height - side))


def _counter(skin: Skin, number: str, height: int) -> Image.Image:
    row = [f"digit-{digit}" for digit in number]
    digits = _tiled([row], render_pictures(skin, row, height))
    if names.COUNTER not in skin.extras:
        return digits
    left, right = render(skin, "counter", height).values()
    image = Image.new("RGB", (left.width + digits.width, height))
    for part, x in ((left, 0), (digits, left.width), (right, image.width - right.width)):
        image.paste(part, (x, 0))
    return image


def _board(skin: Skin, rows: Sequence[str], cell: int) -> Image.Image:
    grid = _minefield(rows)
    pictures = render_pictures(skin, {name for row in grid for name in row}, cell)
    if names.BOARD not in skin.extras:
        return _tiled(grid, pictures)
    size = len(rows), len(rows[0])
    image = spread(skin, size, cell).part(range(size[0]), range(size[1]))
    marks = render_overlays(skin, cell)
    for y, row in enumerate(grid):
        for x, name in enumerate(row):
            if name in marks:
                image.paste(marks[name], (x * cell, y * cell), marks[name])
            elif name != "covered":
                image.paste(pictures[name], (x * cell, y * cell))
    return image


def _minefield(rows: Sequence[str]) -> list[list[str]]:
    def number(y: int, x: int) -> str:
        around = "".join(row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2])
        return str(sum(mark in _MINES for mark in around))

    return [
        [_CELLS.get(mark) or number(y, x) for x, mark in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def _tiled(grid: Sequence[Sequence[str]], pictures: Mapping[str, Image.Image]) -> Image.Image:
    first = pictures[grid[0][0]]
    image = Image.new("RGB", (first.width * len(grid[0]), first.height * len(grid)))
    for y, row in enumerate(grid):
        for x, name in enumerate(row):
            image.paste(pictures[name], (x * first.width, y * first.height))
    return image
