"""One picture spread over the covered cells: its parts, the cells' edges and the marks' badges."""

from PIL import Image

from sweeper.skins.drawing import SCALE, Drawing


class Spread:
    """A picture that is cropped to a board's shape, with the same edges laid over every cell."""

    def __init__(self, photo: Image.Image, size: tuple[int, int], edges: Image.Image) -> None:
        """`size` is the rows and columns, and `edges` is RGBA, of the size of a cell."""
        rows, cols = size
        self._cell = edges.width
        self._edges = edges
        """It grows to the size of the largest part so far."""
        # Reducing by a whole factor is quick, and leaves every part less to read.
        factor = int(min(photo.width / cols, photo.height / rows) / edges.width)
        self._photo = photo = photo.reduce(factor) if factor > 1 else photo
        self._step = step = min(photo.width / cols, photo.height / rows)
        self._corner = ((photo.width - cols * step) / 2, (photo.height - rows * step) / 2)

    def part(self, rows: range, cols: range) -> Image.Image:
        cell, step, (x, y) = self._cell, self._step, self._corner
        box = (
            max(x + cols.start * step, 0),
            max(y + rows.start * step, 0),
            min(x + cols.stop * step, self._photo.width),
            min(y + rows.stop * step, self._photo.height),
        )
        size = (len(cols) * cell, len(rows) * cell)
        image = self._photo.resize(size, Image.Resampling.BILINEAR, box)
        if self._edges.width < size[0] or self._edges.height < size[1]:
            self._edges = _repeated(self._edges, size)
        image.paste(self._edges, (0, 0), self._edges)
        return image


def _repeated(tile: Image.Image, least: tuple[int, int]) -> Image.Image:
    size = (max(tile.width, least[0]), max(tile.height, least[1]))
    row, whole = Image.new("RGBA", (size[0], tile.height)), Image.new("RGBA", size)
    for left in range(0, size[0], tile.width):
        row.paste(tile, (left, 0))
    for top in range(0, size[1], tile.height):
        whole.paste(row, (0, top))
    return whole


def cell_edges(cell: int, gap: str) -> Image.Image:
    """A raised tile with the picture showing through. It has a dark and a light line, so that one
    of them shows on any colour. Like the bundled tiles, it leaves a gap on its right and below.
    """
    side = cell * SCALE
    end, line = (cell - max(round(cell / 16), 1)) * SCALE - 1, max(side // 32, SCALE * 3 // 4)
    radius, lip = side * 0.14, side // 14
    drawing = Drawing("RGBA", (cell, cell), gap)
    pen = drawing.pen
    pen.rounded_rectangle((0, 0, end, end), radius, (0, 0, 0, 105))
    inner = (line, line, end - line, end - line - lip)
    pen.rounded_rectangle(inner, radius - line, (0, 0, 0, 0), (255, 255, 255, 84), line)
    return drawing.finish()


def on_badge(mark: Image.Image, cell: int, is_dark: bool) -> Image.Image:
    """A mark on a small disc of the shade that it was drawn for, with a rim of the opposite one."""
    side = cell * SCALE
    fill, rim = ("#222836", "#ffffff") if is_dark else ("#ffffff", "#1a2030")
    drawing = Drawing("RGBA", (cell, cell))
    box = (side * 0.1, side * 0.08, side * 0.84, side * 0.82)
    drawing.pen.ellipse(box, fill, rim, max(side // 28, SCALE // 2))
    small = mark.resize((round(side * 0.74),) * 2, Image.Resampling.BICUBIC)
    drawing.large.alpha_composite(small, (round(side * 0.13), round(side * 0.12)))
    return drawing.finish()
