"""A skin at work: small scenes made of its real pictures."""

from collections.abc import Mapping, Sequence

from PIL import Image

from sweeper.skins import names
from sweeper.skins.palette import channels
from sweeper.skins.render import render, render_pictures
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
_BLOCKS = {".": "block-empty", "g": "block-ghost"} | {b: f"block-{b}" for b in "iotszjl"}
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
    """A corner of a game, for the gallery."""
    grid = _minefield(_GLIMPSE)
    return _tiled(grid, render_pictures(skin, {name for row in grid for name in row}, cell))


def glimpse_size(cell: int) -> tuple[int, int]:
    return len(_GLIMPSE[0]) * cell, len(_GLIMPSE) * cell


def preview(skin: Skin, cell: int) -> Image.Image:
    """Both games side by side, with every picture of a cell, a face and a digit."""
    margin, board_width = cell // 2, len(_BOARD[0]) * cell
    cells = render(skin, "cells", cell)
    digits = render(skin, "digits", cell)
    left, right = _tiled([names.DIGITS[:5]], digits), _tiled([names.DIGITS[5:]], digits)
    well = _tiled(
        [[_BLOCKS[block] for block in row] for row in _WELL], render(skin, "blocks", cell)
    )
    size = (board_width + well.width + 3 * margin, well.height + 2 * margin)
    image = Image.new("RGB", size, channels(skin.palette.window))
    image.paste(left, (margin, margin))
    for place, face in enumerate(render(skin, "faces", cell).values(), -2):
        image.paste(face, (margin + board_width // 2 + place * cell * 5 // 4 + cell // 8, margin))
    image.paste(right, (margin + board_width - right.width, margin))
    image.paste(_tiled(_minefield(_BOARD), cells), (margin, 2 * margin + cell))
    image.paste(_tiled([names.CELLS], cells), (margin, image.height - margin - cell))
    image.paste(well, (board_width + 2 * margin, margin))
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
