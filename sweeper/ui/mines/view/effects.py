"""Short animations. They only change what is shown for a moment: the game is already up to date."""

import math
import time
from collections.abc import Collection
from random import Random

from sweeper.mines import Cell, Minesweeper, SweepListener
from sweeper.mines.tiles import COVERED, FLAG, MINE
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Subscription, Timer
from sweeper.ui.mines.view.board import PRESSED, BoardView

_FRAME_MS = 16
_RIPPLE_SECONDS, _WAVE_SECONDS, _CONFETTI_SECONDS = 0.14, 0.45, 1.1
# With more cells than this in view, a frame would take long enough to be felt.
_MAX_CELLS = 4000


class Effects(SweepListener):
    def __init__(self, board: BoardView, settings: Settings) -> None:
        self._board = board
        self._settings = settings
        self._timer = Timer(board, self._frame)
        self._subscription: Subscription[SweepListener] = Subscription(board, self)
        self._origin: Cell = (0, 0)
        self._began = 0.0
        self._due: dict[Cell, float] = {}
        """Each cell gets its true picture this many seconds after the start."""
        self._celebrates = False

    @property
    def running(self) -> bool:
        return self._timer.pending

    def follow(self, game: Minesweeper) -> None:
        self._subscription.follow(game)
        self._stop()

    def sweeping(self, cell: Cell) -> None:
        self._origin = cell
        if self.running:
            self._stop()

    def swept(self, cells: Collection[Cell]) -> None:
        if 9 < len(cells) < _MAX_CELLS and self._settings.ripple:
            self._wave(cells, PRESSED, _RIPPLE_SECONDS)

    def failed(self, exploded: Collection[Cell]) -> None:
        if self._settings.animation:
            self._origin = next(iter(exploded))
            self._wave(self._newly_shown(MINE), COVERED, _WAVE_SECONDS)

    def finished(self) -> None:
        # A win by the first click takes no time, and is nothing to celebrate.
        if self._settings.animation and self._board.game.time_ms:
            self._celebrates = True
            self._wave(self._newly_shown(FLAG), COVERED, _WAVE_SECONDS)

    def _newly_shown(self, tile: int) -> list[Cell]:
        """Find the covered cells in view that the end of the game turns into a tile."""
        rows, cols = self._board.in_view()
        game = self._board.game
        if len(rows) * len(cols) > _MAX_CELLS:
            return []
        return [
            (row, col)
            for row in rows
            for col, shown in enumerate(game.picture_row(row, cols.start, cols.stop), cols.start)
            if shown == tile and game.tile((row, col)) == COVERED
        ]

    def _wave(self, cells: Collection[Cell], look: int, seconds: float) -> None:
        """The cells keep another look until a wave from the origin reaches them."""
        distances = {cell: math.dist(cell, self._origin) for cell in cells}
        farthest = max(distances.values(), default=0) or 1
        self._due = {cell: seconds * far / farthest for cell, far in distances.items()}
        self._board.overrides = {cell: look for cell in cells if distances[cell] > 1.5}
        self._began = time.perf_counter()
        self._timer.start(_FRAME_MS)

    def _frame(self) -> None:
        board, now = self._board, time.perf_counter() - self._began
        board.overrides = {
            cell: tile for cell, tile in board.overrides.items() if self._due[cell] > now
        }
        board.invalidate()
        board.delete("effect")
        if self._celebrates and now < _CONFETTI_SECONDS:
            self._draw_confetti(now / _CONFETTI_SECONDS)
        if board.overrides or board.find_withtag("effect"):
            self._timer.start(_FRAME_MS)
        else:
            self._stop()

    def _stop(self) -> None:
        self._timer.cancel()
        self._celebrates = False
        self._board.overrides = {}
        self._board.delete("effect")
        self._board.invalidate()

    def _draw_confetti(self, share: float) -> None:
        board, palette = self._board, self._board.theme.palette
        colours = (palette.accent, palette.good, palette.bad, "#f6b73c")
        left, top, right, bottom = board.box(self._origin)
        reach = board.theme.px(300)
        draw = Random(0).random  # Every frame draws the same pieces.
        for piece in range(48):
            angle = math.pi * (1.05 + 0.9 * draw())
            speed, spin = reach * (0.3 + draw()), 20 * draw()
            x = (left + right) / 2 + math.cos(angle) * speed * share
            y = (top + bottom) / 2 + math.sin(angle) * speed * share + 1.1 * reach * share**2
            size = board.theme.px(6) * (1 - share**3)
            dx, dy = size * math.cos(spin * share), size * math.sin(spin * share)
            ends = (x - dx, y - dy, x + dx, y + dy)
            board.create_line(ends, width=size, fill=colours[piece % len(colours)], tags="effect")
