"""Reading back what a board's Canvas really holds."""

import io

from PIL import Image, ImageChops

from sweeper.mines import tiles
from sweeper.mines.gestures import pressed_cells
from sweeper.ui.mines.view.board import dimmed


def wrong_cells(board):
    """The cells in view whose pixels are not those of the engine's state."""
    board.update_idletasks()
    size, game = board.cell, board.game
    rows, cols = board.in_view()
    left, top = cols.start * size, rows.start * size
    drawn = Image.new("RGB", (len(cols) * size, len(rows) * size))
    for item in board.find_all():
        if board.type(item) == "image" and set(board.gettags(item)) <= {"current"}:
            data = board.tk.call(board.itemcget(item, "image"), "data", "-format", "ppm")
            x, y = map(int, board.coords(item))
            drawn.paste(Image.open(io.BytesIO(data)), (x - left, y - top))
    pictures = board.skin.sprites("cells", size)
    cover = board.skin.scaled.cover(game.difficulty.size, size)
    pressed = pressed_cells(game)
    wrong = []
    for row in rows:
        for col, tile in zip(cols, game.picture_row(row, cols.start, cols.stop), strict=True):
            name = "pressed" if (row, col) in pressed else tiles.NAMES[tile]
            name = "covered" if board.hidden else name
            x, y = col * size - left, row * size - top
            shown = drawn.crop((x, y, x + size, y + size))
            if cover and name in ("covered", *cover.marks):
                if not looks_covered(shown, cover, (row, col), name):
                    wrong.append((row, col))
            elif name.isdigit() and is_dimmed(board, (row, col)):
                if shown.tobytes() != dimmed(pictures[name], pictures["0"]).rgb:
                    wrong.append((row, col))
            elif shown.tobytes() != pictures[name].rgb:
                wrong.append((row, col))
    return wrong


def is_dimmed(board, cell):
    game = board.game
    covered = [
        tile for tile in map(game.tile, game.difficulty.block(cell)) if tile >= tiles.COVERED
    ]
    finished = covered and covered == [tiles.FLAG] * game.tile(cell)
    return finished and board.dims_finished and not game.over


def looks_covered(shown, cover, cell, name):
    """Whether a cell shows its part of a skin's whole picture, but for rounding."""
    part = cover.part(range(cell[0], cell[0] + 1), range(cell[1], cell[1] + 1))
    wanted = Image.frombytes("RGB", shown.size, part.rgb)
    if name in cover.marks:
        mark = Image.open(io.BytesIO(cover.marks[name]))
        wanted.paste(mark, mask=mark)
    return max(most for _least, most in ImageChops.difference(shown, wanted).getextrema()) <= 2


def wrong_blocks(stage):
    """The cells of the well whose picture is not that of the engine's state."""
    stage.update_idletasks()
    well, game = stage.well, stage.game
    wanted = {}
    if not stage._hidden:
        lines = enumerate(game.ground.lines)
        wanted = {(x, y): kind for y, line in lines for x, kind in enumerate(line) if kind != "."}
        wanted |= dict.fromkeys(game.ghost.cells if game.ghost else (), "ghost")
        wanted |= dict.fromkeys(game.shape.cells, game.shape.kind) if game.shape else {}
    names = {str(image): name for name, image in well.look.blocks.items()}
    items = (item for item in well.find_all() if well.type(item) == "image")
    drawn = {tuple(well.coords(item)): names.get(well.itemcget(item, "image")) for item in items}
    cells = ((x, y) for x in range(game.rules.cols) for y in range(game.rules.shown))
    return [cell for cell in cells if drawn[well.corner(*cell)] != wanted.get(cell)]
