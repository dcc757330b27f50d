"""The well: a picture for each cell, in the look that the skin and the size of cell give."""

import time
import tkinter as tk
from collections.abc import Callable

from sweeper.blocks import KINDS, Blocks
from sweeper.blocks.ground import EMPTY
from sweeper.blocks.pieces import Cell, Piece
from sweeper.game import State
from sweeper.skins.palette import channels, is_dark, mix
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit import Theme, Timer, photo, rounded_box
from sweeper.ui.services.current_skin import CurrentSkin

USUAL_CELL = 28
HEAD = 2
"""This many rows lie above the well. A new piece shows there, and the panels have titles."""
SIDE = 5.6
"""A panel is this many cells wide."""
_FRAME_MS = 16
_FLASH_MS = 240
_GLINT_MS = 90
_TRAIL_MS = 160
_DANGER_ROWS = 4

Font = tuple[str, int, str]
Picture = tuple[str, str]
"""A picture is known by the block's name and its shade."""


class Look:
    """The pictures, colours and fonts of Blocks at one size of cell."""

    def __init__(self, theme: Theme, skin: CurrentSkin, cell: int) -> None:
        self.theme = theme
        self.cell = cell
        self.palette = theme.palette
        self.line = max(cell // 12, 2)
        self.rim = cell * 3 // 8 if skin.has_frame else self.line
        self.skin = skin
        self._family = str(theme.root.tk.call("font", "configure", theme.body, "-family"))
        self._blocks = skin.sprites("blocks", cell).pictures
        self._small = skin.sprites("blocks", round(cell * 0.8)).pictures
        self._photos: dict[tuple[str, str, bool], tk.PhotoImage] = {}
        self.colours = {name: _average(self._blocks[_file(name)]) for name in (*KINDS, "empty")}

    def px(self, cells: float) -> int:
        return round(cells * self.cell)

    def font(self, size: float, weight: str = "bold") -> Font:
        """`size` is a multiple of ordinary text, at the usual size of cell."""
        zoom = self.cell / self.theme.px(USUAL_CELL)
        return self._family, max(round(self.theme.system.font_size * size * zoom), 5), weight

    def block(self, name: str, shade: str = "", small: bool = False) -> tk.PhotoImage:
        """`name` is a kind of piece or `ghost`, and `shade` may be `lit` or `dim`."""
        key = (name, shade, small)
        if key not in self._photos:
            bitmap = (self._small if small else self._blocks)[_file(name)]
            if shade:
                bitmap = _tinted(bitmap, "#ffffff" if shade == "lit" else self.colours["empty"])
            self._photos[key] = photo(self.theme.root, bitmap)
        return self._photos[key]

    def card(self, canvas: tk.Canvas, box: tuple[int, int, int, int], tag: str = "") -> None:
        palette = self.palette
        outline = mix(palette.panel, palette.border, 0.7)
        rounded_box(canvas, box, self.px(0.5), fill=palette.panel, outline=outline, tags=tag)


def _file(name: str) -> str:
    return f"block-{name.lower()}"


def _average(bitmap: Bitmap) -> str:
    pixels = bitmap.width * bitmap.height
    return "#" + bytes(sum(bitmap.rgb[channel::3]) // pixels for channel in range(3)).hex()


def _tinted(bitmap: Bitmap, colour: str) -> Bitmap:
    rgb = bytearray(bitmap.rgb)
    for channel, target in enumerate(channels(colour)):
        table = bytes((2 * value + 3 * target) // 5 for value in range(256))
        rgb[channel::3] = rgb[channel::3].translate(table)
    return bitmap._replace(rgb=bytes(rgb))


class Well(tk.Canvas):
    def __init__(self, parent: tk.Misc, game: Blocks, look: Look) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.game = game
        self.look = look
        self.shown: dict[Cell, Picture] = {}
        """These pictures are on the screen. A redraw touches only the cells that differ."""
        self._glint: list[Cell] = []
        self._effects: list[tuple[float, int, Callable[[float], object]]] = []
        self._animation = Timer(self, self._animate)
        self._hidden = False
        rules, rim = game.rules, look.rim
        width, height = self.corner(rules.cols, -1)
        self.configure(width=width + rim, height=height + rim, background=look.palette.window)
        self._backdrop = photo(self, look.skin.well((rules.shown, rules.cols), look.cell, rim))
        self.create_image(0, HEAD * look.cell, image=self._backdrop, anchor="nw")
        # This line lies along the inside of the rim, and shows while the pile is near the top.
        inset = rim - look.line / 2
        box = (inset, HEAD * look.cell + inset, width + rim - inset, height + rim - inset)
        self._warning = self.create_rectangle(box, width=look.line, outline="")
        self._in_danger = False
        self._items = {
            (x, y): self.create_image(self.corner(x, y), anchor="nw")
            for y in range(rules.shown + min(HEAD, rules.hidden))
            for x in range(rules.cols)
        }

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """Return the top left pixel of a cell. Here, and nowhere else, y turns downward."""
        cell, rim = self.look.cell, self.look.rim
        return rim + x * cell, rim + (self.game.rules.shown + HEAD - 1 - y) * cell

    def draw(self, hidden: bool) -> None:
        self._hidden = hidden
        game, wanted = self.game, {} if hidden else self._pictures()
        for cell in self.shown.keys() - wanted.keys():
            self.itemconfigure(self._items[cell], image="")
        for cell, picture in wanted.items() - self.shown.items():
            self.itemconfigure(self._items[cell], image=self.look.block(*picture))
        self.shown = wanted
        danger = game.ground.top > game.rules.shown - _DANGER_ROWS
        if danger != self._in_danger:
            self._in_danger = danger
            self.itemconfigure(self._warning, outline=self.look.palette.bad if danger else "")

    def _pictures(self) -> dict[Cell, Picture]:
        game = self.game
        shade = "dim" if game.state == State.LOST else ""
        pictures = {
            (x, y): (kind, "lit" if (x, y) in self._glint else shade)
            for y, line in enumerate(game.ground.lines[: game.ground.top])
            for x, kind in enumerate(line)
            if kind != EMPTY
        }
        if ghost := game.ghost:
            pictures.update(dict.fromkeys(ghost.cells, ("ghost", "")))
        if shape := game.shape:
            pictures.update(dict.fromkeys(shape.cells, (shape.kind, "")))
        return {cell: picture for cell, picture in pictures.items() if cell in self._items}

    # These effects lie over the game and never hold it up.

    def flash(self, rows: tuple[int, ...]) -> None:
        """Show a bar of light where each row stood, which closes to a line."""
        look = self.look
        colour = "#ffffff" if is_dark(look.colours["empty"]) else look.palette.accent
        bars = {self.create_rectangle(0, 0, 0, 0, fill=colour, width=0): y for y in rows}

        def step(share: float) -> None:
            inset = share**2 * look.cell / 2
            for bar, y in bars.items():
                left, top = self.corner(0, y)
                right, bottom = self.corner(self.game.rules.cols, y - 1)
                self.coords(bar, left, top + inset, right, bottom - inset)
            if share >= 1:
                self.delete(*bars)

        self._start(_FLASH_MS, step)

    def glint(self, shape: Piece) -> None:
        self._glint = cells = shape.cells

        def step(share: float) -> None:
            if share >= 1 and self._glint is cells:
                self._glint = []
                self.draw(self._hidden)

        self._start(_GLINT_MS, step)

    def trail(self, shape: Piece, rows: int) -> None:
        """Show streaks above a piece that has dropped some rows."""
        look, streaks = self.look, {}
        for x, y in dict(sorted(shape.cells)).items():
            left, bottom = self.corner(x, y)
            length = min(rows, 6, self.game.rules.shown - 1 - y) * look.cell
            line = self.create_line(0, 0, 0, 0, width=look.line)
            streaks[line] = (left + look.cell // 2, bottom, max(length, 0))

        def step(share: float) -> None:
            colour = mix(look.colours[shape.kind], look.colours["empty"], 0.4 + 0.6 * share)
            for line, (x, bottom, length) in streaks.items():
                self.coords(line, x, bottom - length * (1 - share), x, bottom)
                self.itemconfigure(line, fill=colour)
            if share >= 1:
                self.delete(*streaks)

        self._start(_TRAIL_MS, step)

    def _start(self, ms: int, step: Callable[[float], object]) -> None:
        self._effects.append((time.perf_counter(), ms, step))
        step(0)
        self._animation.within(_FRAME_MS)

    def _animate(self) -> None:
        now, effects, self._effects = time.perf_counter(), self._effects, []
        for start, ms, step in effects:
            share = min(1000 * (now - start) / ms, 1)
            step(share)
            if share < 1:
                self._effects.append((start, ms, step))
        if self._effects:
            self._animation.start(_FRAME_MS)
