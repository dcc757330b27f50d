"""The Canvas view of a game. It subscribes to the engine, and can redraw from the game alone."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from sweeper.i18n import _
from sweeper.mines import UNITS, Cell, Kind, Minesweeper, SweepListener, tiles
from sweeper.mines.gestures import finished_numbers, pressed_cells
from sweeper.record import Move
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit import PhotoImage, Subscription, Theme, Timer, rounded_box, when_destroyed
from sweeper.ui.mines.view.chunks import Chunks, RowSource
from sweeper.ui.services.current_skin import CurrentSkin

PICTURES = (*tiles.NAMES, "pressed")
PRESSED = PICTURES.index("pressed")
DIMMED = len(PICTURES)
"""Added to a number, this gives the tile of its dimmed look."""
_FAINT = bytes(value * 3 // 10 for value in range(256))
_REST = bytes(value - _FAINT[value] for value in range(256))


class BoardView(tk.Canvas, SweepListener):
    """Canvas coordinates are pixels from the board's top left corner."""

    def __init__(self, parent: tk.Misc, theme: Theme, skin: CurrentSkin, game: Minesweeper) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.configure(xscrollincrement=1, yscrollincrement=1)
        self.theme = theme
        self.skin = skin
        self.cell = 0
        self.hides_when_paused = True
        self.overlays: list[Callable[[], object]] = []
        """These draw their items anew after a scroll, a zoom or a change of skin."""
        self.overrides: dict[Cell, int] = {}
        """An animation shows these tiles for a moment, in place of the true ones."""
        self.cursor: Cell | None = None
        self.hover: Cell | None = None
        self.dims_finished = False
        """Whether numbers that have all their flags, and nothing left to open, are drawn faint."""
        self._pictures: dict[bytes, PhotoImage] = {}
        self._chunks = Chunks(self)
        self._repaint = Timer(self, self._paint)
        self._stale_tiles = True
        self._drawn_view: object = None
        self._subscription: Subscription[SweepListener] = Subscription(self, self)
        self.game = game
        self.follow(game)
        self.bind("<Configure>", lambda _event: self.invalidate())
        when_destroyed(self, self._pictures.clear)
        theme.watch(self, self._restyle)

    def follow(self, game: Minesweeper) -> None:
        self._subscription.follow(game)
        if game.difficulty.size != self.game.difficulty.size:
            self.cursor = self.hover = None
            self._restyle()
        self.game = game
        self.overrides = {}
        self._pictures.clear()
        self._drawn_view = None
        self._fit_scrolling()
        self.invalidate()

    def set_cell(self, size: int) -> None:
        if size != self.cell:
            self.cell = size
            self._fit_scrolling()
            self._restyle()

    def invalidate(self) -> None:
        """Repaint what differs, once, when the events that are waiting have been handled."""
        self._repaint.when_idle()

    def played(self, move: Move) -> None:
        if move.kind != Kind.POINT or self.game.press != Kind.RELEASE:
            self.invalidate()

    def draw_picture(self, png: bytes, x: float, y: float, anchor: str, tag: str) -> None:
        """Lay a picture over the tiles. It is kept until the next game, zoom or skin."""
        if png not in self._pictures:
            self._pictures[png] = PhotoImage(master=self, data=png, format="png")
        self.create_image(x, y, image=self._pictures[png], anchor=anchor, tags=tag)

    # Places

    def units(self, x: int, y: int) -> tuple[int, int]:
        """Turn pixels into the engine's units. A place outside the widget is off the board."""
        board_x, board_y = (int(v) * UNITS // self.cell for v in (self.canvasx(x), self.canvasy(y)))
        inside = 0 <= x < self.winfo_width() and 0 <= y < self.winfo_height()
        if not inside and self.game.difficulty.holds((board_y // UNITS, board_x // UNITS)):
            return -1, -1
        return board_x, board_y

    def box(self, cell: Cell, inset: float = 0) -> tuple[float, float, float, float]:
        left, top = cell[1] * self.cell, cell[0] * self.cell
        return left + inset, top + inset, left + self.cell - inset, top + self.cell - inset

    def in_view(self) -> tuple[range, range]:
        """Return the rows and the columns of which some part is shown."""
        left, top, right, bottom = self._view()
        rows, cols = self.game.difficulty.size
        return (
            range(max(top // self.cell, 0), min(-(-bottom // self.cell), rows)),
            range(max(left // self.cell, 0), min(-(-right // self.cell), cols)),
        )

    def scroll_by(self, x: float, y: float) -> None:
        self.xview_scroll(round(x), "units")
        self.yview_scroll(round(y), "units")
        self.invalidate()

    def reveal(self, cell: Cell) -> None:
        """Scroll as little as will show a cell with its neighbours."""
        left, top, right, bottom = self._view()
        x0, y0, x1, y1 = self.box(cell, -self.cell)
        self.scroll_by(
            min(x0 - left, 0) or max(x1 - right, 0), min(y0 - top, 0) or max(y1 - bottom, 0)
        )

    def point_out(self, *, cursor: Cell | None = None, hover: Cell | None = None) -> None:
        """Show the keyboard's cursor or the cell under the pointer, in place of the last one."""
        if (cursor, hover) != (self.cursor, self.hover):
            self.cursor, self.hover = cursor, hover
            self._draw_pointing()

    def _view(self) -> tuple[int, int, int, int]:
        left, top = int(self.canvasx(0)), int(self.canvasy(0))
        return left, top, left + self.winfo_width(), top + self.winfo_height()

    def _fit_scrolling(self) -> None:
        rows, cols = self.game.difficulty.size
        self.configure(scrollregion=(0, 0, cols * self.cell, rows * self.cell))

    # Painting

    @property
    def hidden(self) -> bool:
        return self.game.paused and self.hides_when_paused

    def _restyle(self) -> None:
        self._stale_tiles = True
        self._drawn_view = None
        self.invalidate()

    def _paint(self) -> None:
        if not self.cell:
            return
        if self._stale_tiles:
            self._stale_tiles = False
            self.configure(background=self.theme.palette.window)
            pictures = self.skin.sprites("cells", self.cell)
            size = self.game.difficulty.size
            faint = [dimmed(pictures[name], pictures["0"]) for name in PICTURES[: tiles.COVERED]]
            plain = [pictures[name] for name in PICTURES]
            self._chunks.reset(size, plain + faint, self.skin.scaled.cover(size, self.cell))
            self._pictures.clear()
        self._chunks.paint(*self.in_view(), self._row_source())
        if self.game.over:
            self.delete("hover")
        view = (self._view(), self.hidden)
        if view != self._drawn_view:
            self._drawn_view = view
            for draw in self.overlays:
                draw()
            self._draw_pointing()
            self._draw_pause()

    def _row_source(self) -> RowSource:
        if self.hidden:
            return lambda _row, start, stop: bytes([tiles.COVERED]) * (stop - start)
        instead: dict[int, dict[int, int]] = {}
        pressed = dict.fromkeys(pressed_cells(self.game), PRESSED)
        for (row, col), tile in (self.overrides | pressed).items():
            instead.setdefault(row, {})[col] = tile

        rows = self._chunks.covering(self.in_view()[0])
        dims = self.dims_finished and not self.game.over
        finished = finished_numbers(self.game, rows) if dims and rows else []

        def source(row: int, start: int, stop: int) -> bytes:
            shown = self.game.picture_row(row, start, stop)
            if finished:
                marks = int.from_bytes(finished[row - rows.start][start:stop])
                shown = (int.from_bytes(shown) + DIMMED * marks).to_bytes(len(shown))
            if row not in instead:
                return shown
            return bytes(instead[row].get(col, tile) for col, tile in enumerate(shown, start))

        return source

    def _draw_pointing(self) -> None:
        self.delete("hover", "cursor")
        if self.hover and self.cell and not self.hidden and not self.game.over:
            png = self.skin.overlays(self.cell)["hover"]
            self.draw_picture(png, *self.box(self.hover)[:2], "nw", "hover")
        if self.cursor and not self.hidden:
            palette = self.theme.palette
            width = max(self.cell // 14, 1)
            # One ring is dark and one light, so that the cursor shows on any picture.
            for inset, colour in ((width / 2, palette.text), (1.5 * width, palette.window)):
                box = self.box(self.cursor, inset)
                self.create_rectangle(box, outline=colour, width=width, tags="cursor")

    def _draw_pause(self) -> None:
        self.delete("pause")
        # While the game is paused, covered cells hide the overlays, which would give it away.
        self._chunks.lay_on_top(self.hidden)
        if not self.hidden:
            return
        theme = self.theme
        left, top, right, bottom = self._view()
        palette, px = theme.palette, theme.px
        x, y = (left + right) // 2, (top + bottom) // 2
        advice = _("Click or press P to continue")
        wide = theme.measure(advice) + px(32)
        has_room = right - left > wide and bottom - top > px(100)
        across, down = (wide // 2, px(44)) if has_room else (px(14), px(14))
        box = (x - across, y - down, x + across, y + down)
        rounded_box(self, box, px(12), fill=palette.panel, outline=palette.border, tags="pause")
        if has_room:
            write = partial(self.create_text, tags="pause")
            write(x, y - px(14), text=_("Paused"), font=theme.large, fill=palette.text)
            write(x, y + px(18), text=advice, font=theme.body, fill=palette.muted)
        else:
            for side in (-1, 1):
                bar = (x + side * px(2), y - px(7), x + side * px(6), y + px(7))
                self.create_rectangle(bar, fill=palette.text, width=0, tags="pause")


def dimmed(number: Bitmap, blank: Bitmap) -> Bitmap:
    """Fade a number into the blank open cell. The launch has no Pillow to do it."""
    # No byte of the sum passes 255, so two long integers add all the pixels at once.
    faint, rest = number.rgb.translate(_FAINT), blank.rgb.translate(_REST)
    return number._replace(rgb=(int.from_bytes(faint) + int.from_bytes(rest)).to_bytes(len(faint)))
