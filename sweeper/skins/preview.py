"""Draws small scenes with the real pictures of a skin."""

from collections.abc import Sequence
from itertools import accumulate

from PIL import Image

from sweeper.skins import names
from sweeper.skins.drawing import assembled
from sweeper.skins.names import BEHIND_BOARD, BEHIND_COUNTERS, frame_boxes
from sweeper.skins.render import Renderer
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
    return _board(Renderer(skin), _PHOTO_GLIMPSE if names.BOARD in skin.extras else _GLIMPSE, cell)


def glimpse_size(cell: int) -> tuple[int, int]:
    return len(_GLIMPSE[0]) * cell, len(_GLIMPSE) * cell


def preview(skin: Skin, cell: int) -> Image.Image:
    """Draw both games side by side, with every picture of a cell, a face and a digit."""
    renderer, margin, board_width = Renderer(skin), cell // 2, len(_BOARD[0]) * cell
    cells, faces, digits = (
        list(renderer.group(group, cell).values()) for group in ("cells", "faces", "digits")
    )
    right, blocks = _in_a_row(digits[5:]), renderer.group("blocks", cell)
    size = (board_width + len(_WELL[0]) * cell + 3 * margin, len(_WELL) * cell + 2 * margin)
    image = Image.new("RGB", size, skin.palette.window)
    image.paste(_in_a_row(digits[:5]), (margin, margin))
    for place, face in enumerate(faces, -2):
        image.paste(face, (margin + board_width // 2 + place * cell * 5 // 4 + cell // 8, margin))
    image.paste(right, (margin + board_width - right.width, margin))
    image.paste(_board(renderer, _BOARD, cell), (margin, 2 * margin + cell))
    image.paste(_in_a_row(cells), (margin, image.height - margin - cell))
    left, side = board_width + 2 * margin, cell * 3 // 8 if renderer.has_frame else 0
    well = renderer.well((len(_WELL), len(_WELL[0])), cell, side)
    image.paste(well, (left - side, margin - side))
    for y, row in enumerate(_WELL):
        for x, mark in enumerate(row):
            if mark in _BLOCKS:
                image.paste(blocks[_BLOCKS[mark]], (left + x * cell, margin + y * cell))
    return image


def scene(skin: Skin, cell: int) -> Image.Image:
    """Draw a small window of Minesweeper, with its counters, its face and any frame."""
    renderer, boxes = Renderer(skin), _scene_boxes(cell)
    image = Image.new("RGB", scene_size(cell), skin.palette.window)
    if renderer.has_frame:
        image = assembled(renderer.group("frame", cell * 3 // 8), boxes)
    board = _board(renderer, _PHOTO_SCENE if renderer.has_photo else _SCENE, cell)
    image.paste(board, boxes[BEHIND_BOARD])
    left, top, right, bottom = bar = boxes[BEHIND_COUNTERS]
    image.paste(renderer.bar_colour, bar)
    mines, clock = _counter(renderer, "012", cell), _counter(renderer, "345", cell)
    face = renderer.pictures(["face-ready"], cell * 26 // 16)["face-ready"]
    inset = cell // 8 if renderer.has_frame else 0
    places = (left + inset, (left + right - face.width) // 2, right - inset - clock.width)
    for x, part in zip(places, (mines, face, clock), strict=True):
        image.paste(part, (x, (top + bottom - part.height) // 2))
    return image


def scene_size(cell: int) -> tuple[int, int]:
    return _scene_boxes(cell)[names.PIECES[-1]][2:]


def _scene_boxes(cell: int) -> dict[str, names.Box]:
    return frame_boxes(cell * 3 // 8, len(_SCENE[0]) * cell, cell * 15 // 8, len(_SCENE) * cell)


def _counter(renderer: Renderer, number: str, cell: int) -> Image.Image:
    wanted = [f"digit-{digit}" for digit in number]
    if names.COUNTER not in renderer.skin.extras:
        return _in_a_row(list(renderer.pictures(wanted, cell).values()))
    left, right = renderer.group("counter", cell * 25 // 16).values()
    image = _in_a_row([left, *renderer.pictures(wanted, left.height).values()])
    image.paste(right, (image.width - right.width, 0))
    return image


def _board(renderer: Renderer, rows: Sequence[str], cell: int) -> Image.Image:
    def name_at(y: int, x: int) -> str:
        around = "".join(row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2])
        return _CELLS.get(rows[y][x]) or str(sum(mark in _MINES for mark in around))

    height, width = size = len(rows), len(rows[0])
    shown = {(x * cell, y * cell): name_at(y, x) for y in range(height) for x in range(width)}
    pictures, marks = renderer.pictures(set(shown.values()), cell), renderer.marks(cell)
    image = Image.new("RGB", (width * cell, height * cell))
    if renderer.has_photo:
        image = renderer.spread(size, cell)
    for corner, name in shown.items():
        if name in marks:
            image.paste(marks[name], corner, marks[name])
        elif name != "covered" or not renderer.has_photo:
            image.paste(pictures[name], corner)
    return image


def _in_a_row(pictures: list[Image.Image]) -> Image.Image:
    lefts = list(accumulate((picture.width for picture in pictures), initial=0))
    image = Image.new("RGB", (lefts.pop(), pictures[0].height))
    for left, picture in zip(lefts, pictures, strict=True):
        image.paste(picture, (left, 0))
    return image
