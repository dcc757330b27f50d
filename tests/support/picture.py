"""Reading back what a board's Canvas really holds."""

import io

from PIL import Image

from sweeper.mines import tiles
from sweeper.mines.gestures import pressed_cells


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
    pictures = board.skin.sprites("cells", size).pictures
    pressed = pressed_cells(game)
    wrong = []
    for row in rows:
        for col, tile in zip(cols, game.picture_row(row, cols.start, cols.stop), strict=True):
            name = "pressed" if board.hidden or (row, col) in pressed else tiles.NAMES[tile]
            x, y = col * size - left, row * size - top
            if drawn.crop((x, y, x + size, y + size)).tobytes() != pictures[name].rgb:
                wrong.append((row, col))
    return wrong


def wrong_blocks(stage):
    """The cells of the well whose picture is not that of the engine's state, in any shade."""
    stage.update_idletasks()
    well, game = stage.well, stage.game
    wanted = {}
    if not stage._hidden:
        lines = enumerate(game.ground.lines)
        wanted = {(x, y): kind for y, line in lines for x, kind in enumerate(line) if kind != "."}
        wanted |= dict.fromkeys(game.ghost.cells if game.ghost else (), "ghost")
        wanted |= dict.fromkeys(game.shape.cells, game.shape.kind) if game.shape else {}
    names = {str(image): name for (name, *_shade), image in well.look._photos.items()}
    items = (item for item in well.find_all() if well.type(item) == "image")
    drawn = {tuple(well.coords(item)): names.get(well.itemcget(item, "image")) for item in items}
    cells = ((x, y) for x in range(game.rules.cols) for y in range(game.rules.shown))
    return [cell for cell in cells if drawn[well.corner(*cell)] != wanted.get(cell, "empty")]
