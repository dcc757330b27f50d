"""The well of Blocks with the banner over it, in the look that the skin and the zoom give."""

import tkinter as tk
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.blocks import KINDS, Blocks, Mode
from sweeper.blocks.ground import EMPTY
from sweeper.blocks.pieces import Cell
from sweeper.skins.palette import mix
from sweeper.ui.kit import Theme, Timer, photo, rounded_box
from sweeper.ui.services.current_skin import CurrentSkin

USUAL_CELL = 28
HEAD = 2
"""This many rows lie above the well. A new piece shows there, and the mode has its title."""
_BANNER_WIDTH = 8.6
_FLASH_STEPS = 12
_FLASH_STEP_MS = 20

Line = tuple[str, float, str]
"""A line has a text, a size as a multiple of ordinary text, and the name of a colour."""


class Look:
    """The pictures and fonts of Blocks at one size of cell."""

    def __init__(self, theme: Theme, skin: CurrentSkin, cell: int) -> None:
        self.theme, self.skin, self.cell = theme, skin, cell
        self.palette = theme.palette
        self.rim = cell * 3 // 8 if skin.has_frame else max(cell // 12, 2)
        bitmaps = skin.sprites("blocks", cell)
        names = (*KINDS, "ghost", "empty")
        self.blocks = {name: photo(theme.root, bitmaps[f"block-{name.lower()}"]) for name in names}

    def px(self, cells: float) -> int:
        return round(cells * self.cell)

    def font(self, size: float, weight: str) -> tuple[str, int, str]:
        zoom = self.cell / self.theme.px(USUAL_CELL)
        return self.theme.family, max(round(self.theme.system.font_size * size * zoom), 5), weight


class Column(tk.Canvas):
    """The well and each panel are a canvas of their own, so that a frame repaints only little."""

    def __init__(self, parent: tk.Misc, look: Look, rules: Mode, width: int, inner: float) -> None:
        """Cards and texts are centred, and `inner` cells wide."""
        self.floor = look.px(HEAD + rules.shown) + 2 * look.rim
        super().__init__(parent, width=width, height=self.floor, highlightthickness=0, border=0)
        self["background"] = look.palette.window
        self.look, self.middle, self.half = look, width // 2, look.px(inner / 2)

    def card(self, top: int, bottom: int, tag: str = "") -> int:
        palette, box = self.look.palette, (self.middle - self.half, top, self.middle + self.half)
        style = {"fill": palette.panel, "outline": mix(palette.panel, palette.border, 0.7)}
        return rounded_box(self, (*box, bottom - 1), self.look.px(0.5), tags=tag, **style)

    def write(self, y: int, line: Line, aside: int = 0, **options: object) -> int:
        """Muted text is thin, and all other text is bold."""
        text, size, tone = line
        font = self.look.font(size, "normal" if tone == "muted" else "bold")
        item = self.create_text(self.middle + aside, y, text=text, font=font, justify="center")
        self.itemconfigure(item, {"fill": getattr(self.look.palette, tone), **options})
        return item

    def stack(self, tag: str, y: int, *lines: Line) -> int:
        """Write lines under one another, in place of those with this tag. Return where they end."""
        self.delete(tag)
        for line in lines:
            if line[0]:
                item = self.write(y, line, anchor="n", width=round(1.8 * self.half), tags=tag)
                y = self.bbox(item)[3] + self.look.px(0.1)
        return y


class Row(NamedTuple):
    """A row of the banner names a key. With an action it is a button."""

    text: str
    key: str
    action: Callable[[], object] | None = None


class Banner(NamedTuple):
    """The count-in, the pause, a warning or the result."""

    lines: Sequence[Line]
    rows: Sequence[Row] = ()
    hides_pieces: bool = False


class Well(Column):
    def __init__(self, parent: tk.Misc, look: Look, rules: Mode) -> None:
        super().__init__(parent, look, rules, look.px(rules.cols) + 2 * look.rim, _BANNER_WIDTH)
        self.shown: dict[Cell, str] = {}
        """These pictures are on the screen. A redraw touches only the cells that differ."""
        well = look.skin.scaled.well((rules.shown, rules.cols), look.cell, look.rim)
        self._backdrop = photo(self, well)
        self.create_image(0, look.px(HEAD), image=self._backdrop, anchor="nw")
        self._items = {
            (x, y): self.create_image(self.corner(x, y), anchor="nw")
            for y in range(rules.shown + min(HEAD, rules.hidden))
            for x in range(rules.cols)
        }
        self._fade = Timer(self, self._narrow_flash)
        self._actions: dict[int, Callable[[], object]] = {}
        self.bind("<Motion>", self._hover)
        self.bind("<ButtonRelease-1>", self._clicked)

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """Return the top left pixel of a cell. Here, and nowhere else, y turns downward."""
        cell, rim = self.look.cell, self.look.rim
        return rim + x * cell, self.floor - rim - (y + 1) * cell

    def draw(self, game: Blocks, hidden: bool) -> None:
        wanted = {} if hidden else self._pictures(game)
        for cell in self.shown.keys() - wanted.keys():
            self.itemconfigure(self._items[cell], image="")
        for cell, picture in wanted.items() - self.shown.items():
            self.itemconfigure(self._items[cell], image=self.look.blocks[picture])
        self.shown = wanted

    def _pictures(self, game: Blocks) -> dict[Cell, str]:
        pictures = {
            (x, y): kind
            for y, line in enumerate(game.ground.lines[: game.ground.top])
            for x, kind in enumerate(line)
            if kind != EMPTY
        }
        if ghost := game.ghost:
            pictures.update(dict.fromkeys(ghost.cells, "ghost"))
        if shape := game.shape:
            pictures.update(dict.fromkeys(shape.cells, shape.kind))
        return {cell: picture for cell, picture in pictures.items() if cell in self._items}

    def flash(self, rows: tuple[int, ...]) -> None:
        """Show a bar where each row stood, which closes to a line. It never holds the game up."""
        look = self.look
        self.delete("flash")
        for row in rows:
            left, top = self.corner(0, row)
            bar = (left, top + look.cell // 2, 2 * self.middle - left, top + look.cell // 2)
            self.create_line(bar, fill=look.palette.accent, tags="flash")
        self._flash_steps = _FLASH_STEPS
        self._narrow_flash()

    def _narrow_flash(self) -> None:
        if self._flash_steps:
            self.itemconfigure("flash", width=self.look.px(self._flash_steps / _FLASH_STEPS))
            self._flash_steps -= 1
            self._fade.start(_FLASH_STEP_MS)
        else:
            self.delete("flash")

    def show_banner(self, banner: Banner | None) -> None:
        px, palette = self.look.px, self.look.palette
        self.delete("banner")
        self["cursor"], self._actions = "", {}
        if banner is None:
            return
        y, reach = self.stack("banner", px(0.5), *banner.lines) + px(0.2), self.half - px(0.9)
        for text, key, action in banner.rows:
            tones, height = ("muted", "text"), px(1.35 if action else 0.75)
            if action:
                # The first button is lit.
                fill = mix(palette.panel, palette.text, 0.08) if self._actions else palette.accent
                tones = ("text", "muted") if self._actions else ("on_accent", "on_accent")
                left, right = self.middle - reach - px(0.4), self.middle + reach + px(0.4)
                box = (left, y + px(0.1), right, y + height - px(0.1))
                self._actions[rounded_box(self, box, px(0.35), fill=fill, tags="banner")] = action
            self.write(y + height // 2, (text, 1, tones[0]), -reach, anchor="w", tags="banner")
            self.write(y + height // 2, (key, 1, tones[1]), reach, anchor="e", tags="banner")
            y += height
        self.tag_lower(self.card(0, y + px(0.4), "banner"), "banner")
        self.move("banner", 0, (self.floor + px(1) - y) // 2)

    def _action_at(self, event: "tk.Event[tk.Canvas]") -> Callable[[], object] | None:
        items = self.find_overlapping(event.x, event.y, event.x, event.y)
        return next((self._actions[item] for item in items if item in self._actions), None)

    def _hover(self, event: "tk.Event[tk.Canvas]") -> None:
        self["cursor"] = "hand2" if self._action_at(event) else ""

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        if action := self._action_at(event):
            action()
