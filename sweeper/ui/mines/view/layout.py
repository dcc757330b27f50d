"""The counters, the board and the footer, laid out as one column, with zooming and scrolling."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk
from typing import NamedTuple

from sweeper.mines import Difficulty, Minesweeper
from sweeper.platforms.windowing import NOTCH_PIXELS
from sweeper.skins.names import bar_height
from sweeper.ui.kit import Theme, Timer, on_wheel, sizing, use_ttk
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.mines.view.counters import Counters, FrameView, counters_height
from sweeper.ui.play.footer import WIDE, Footer, footer_height
from sweeper.ui.play.zoom import LARGEST_CELL, SMALLEST_CELL, zoomed
from sweeper.ui.services.current_skin import CurrentSkin

# These sizes are in pixels at 100% scaling.
_MARGIN = 16
_FRAME_SIDE = 12
_NARROWEST = 396
"""The four buttons under a lost game need this width."""
_USUAL_CELL = 32
_LARGEST_USUAL = 48
_LARGEST_FIT = 96
_LEGIBLE_CELL = 20
_SMALLEST_FIT = 11
_LEAST_BOARD = 130
_NARROWEST_COUNTERS = 240
_USUAL_BARS = 180
"""This is about the height of the counters and the footer together."""

_FEWEST_PIXELS = 14
"""A cell needs this many real pixels to be read, whatever the scaling."""
_MAX_ENLARGED = 2.5
_RESIZED_MS = 60


class Measures(NamedTuple):
    cell: int
    theme: Theme
    """The counters and the footer use this theme, which grows with the board."""
    footer_width: int
    bars_height: int
    """This covers all that stands above and below the board."""


def measure(
    theme: Theme,
    board: Difficulty,
    room: tuple[int, int],
    bars_height: Callable[[Theme, int], int],
    *,
    chosen_cell: int,
    fill: bool,
) -> Measures:
    """Without a chosen cell, the cells `fill` the room, or else are no larger than usual.

    `bars_height` is given the footer's width, because a wide footer is a lower one.
    """
    px, rows, cols = theme.px, board.rows, board.cols
    width, height = room[0] - px(2 * _MARGIN), room[1]
    smallest = max(px(_SMALLEST_FIT), _FEWEST_PIXELS)
    # A small board gets larger cells, so that it is as wide as the counters above it.
    usual = px(min(max(_USUAL_CELL, -(-_NARROWEST // cols)), _LARGEST_USUAL))
    growth = min(
        width / max(cols * usual, px(_NARROWEST)),
        height / (rows * usual + px(_USUAL_BARS)),
        chosen_cell / usual or (_MAX_ENLARGED if fill else 1),
        _MAX_ENLARGED,
    )
    # Growing by quarters keeps the number of fonts and scaled pictures small.
    larger = theme.enlarged(max(int(growth * 4) / 4, 1))

    def fitted(least_footer: int) -> Measures:
        cell = chosen_cell or min(width // cols, larger.px(_LARGEST_FIT) if fill else usual)
        while True:
            footer = max(min(max(cols * cell, larger.px(least_footer)), width), 1)
            bars = bars_height(larger, footer)
            if chosen_cell or rows * cell + bars <= height or cell < smallest:
                return Measures(min(cell, LARGEST_CELL), larger, footer, bars)
            cell = (height - bars) // rows

    found = fitted(_NARROWEST)
    if chosen_cell or found.cell >= px(_LEGIBLE_CELL):
        return found
    found = max(found, fitted(WIDE), key=lambda each: each.cell)
    if found.cell >= smallest:
        return found
    # A board that scrolls anyway may as well be legible.
    return measure(theme, board, room, bars_height, chosen_cell=px(_LEGIBLE_CELL), fill=fill)


class BoardPanel(tk.Frame):
    """Nothing that the footer says changes the layout, so the board never moves during play."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        skin: CurrentSkin,
        game: Minesweeper,
        clock: Callable[[], int],
        cell: int = 0,
        others: tuple[int, int] = (0, 0),
        with_footer: bool = True,
        least_height: int = 0,
    ) -> None:
        """`others` is the width and the height that the rest of the window takes.

        `least_height` is what the window needs for anything that stands beside the board.
        """
        super().__init__(parent, background=theme.palette.window)
        self.theme = theme
        self._with_footer = with_footer
        self._least_height = least_height
        self._chosen = 0
        self._beside, self._below = others
        self._own_size: tuple[int, int] | None = None
        self._bars: dict[str, ttk.Scrollbar] = {}
        self._wheel_zoom = 0.0
        self._zoom_steps = 0
        self._zoom_at: tuple[int, int] | None = None
        self._zoom_timer = Timer(self, self._apply_zoom)
        self.zoomed: Callable[[int], object] = lambda _cell: None
        """This is called with each size that the player chooses; 0 is the automatic one."""
        self._skin = skin
        self._side = theme.px(_FRAME_SIDE) * skin.has_frame
        self._frame = FrameView(self, skin)
        self.board = BoardView(self, theme, skin, game)
        self.counters = Counters(self, theme, skin, game, clock)
        self.footer = Footer(self, theme)
        self.bind("<Configure>", lambda _event: self._resized())
        self._size_check = Timer(self, self._check_size)
        self._when_restored = sizing.WhenRestored(theme, self, self._wrap_window)
        on_wheel(theme, self.board, self._wheel)
        theme.watch(self, self._restyle)
        self.set_cell(cell)

    def follow(self, game: Minesweeper) -> None:
        other_size = game.difficulty.size != self.board.game.difficulty.size
        self.board.follow(game)
        self.counters.follow(game)
        if other_size:
            self._wrap_window()

    def zoom(self, steps: int, at: tuple[int, int] | None = None) -> None:
        """A zoom takes more than a frame, so those that queue up are done as one."""
        self._zoom_steps += steps
        self._zoom_at = at
        self._zoom_timer.when_idle()

    def set_cell(self, size: int) -> None:
        """With 0 the cells are of the usual size, or fill a window that the player has sized."""
        self._chosen = size and min(max(size, SMALLEST_CELL), LARGEST_CELL)
        self._wrap_window()

    def reset_zoom(self) -> None:
        self.set_cell(0)
        self.zoomed(0)

    def _restyle(self) -> None:
        self.configure(background=self.theme.palette.window)
        side, self._side = self._side, self.theme.px(_FRAME_SIDE) * self._skin.has_frame
        if side != self._side and self._own_size is None:
            self._wrap_window()
        else:
            self._lay_out()

    def _apply_zoom(self) -> None:
        board, old = self.board, self.board.cell
        x, y = self._zoom_at or (board.winfo_width() // 2, board.winfo_height() // 2)
        before = (board.canvasx(x), board.canvasy(y))
        self.set_cell(zoomed(old, self._zoom_steps))
        self._zoom_steps = 0
        self.zoomed(self._chosen)
        # What was under the pointer stays there, as far as the board can scroll.
        ratio = board.cell / old
        board.scroll_by(before[0] * ratio - board.canvasx(x), before[1] * ratio - board.canvasy(y))

    def _wheel(self, x: float, y: float, event: "tk.Event[tk.Misc]") -> None:
        if not self.theme.system.command_held(int(event.state)):
            self.board.scroll_by(x, y)
            return
        self._wheel_zoom -= y / self.theme.px(NOTCH_PIXELS)
        if steps := int(self._wheel_zoom):
            self._wheel_zoom -= steps
            self.zoom(steps, (event.x, event.y))

    # Sizes

    def _room_on_screen(self) -> tuple[int, int]:
        width, height = sizing.room(self.theme, self)
        return width - self._beside, height - self._below

    def _bars_height(self, theme: Theme, width: int) -> int:
        below = footer_height(theme, width) if self._with_footer else theme.px(_MARGIN)
        return self._above_board(theme) + self._side + below

    def _above_board(self, theme: Theme) -> int:
        """A frame has a bar above the counters and one below them."""
        frame = self._side and 2 * bar_height(self._side) + self._gap
        return theme.px(counters_height(self._skin)) + frame

    @property
    def _gap(self) -> int:
        """A frame keeps the same distance from the window's top as from its sides."""
        return self._side and self.theme.px(_MARGIN) - self._side

    def _measure(self, own_size: tuple[int, int] | None) -> Measures:
        room, board = own_size or self._room_on_screen(), self.board.game.difficulty
        cell, fill = self._chosen, bool(own_size)
        return measure(self.theme, board, room, self._bars_height, chosen_cell=cell, fill=fill)

    def _natural_size(self) -> tuple[int, int]:
        usual = self._measure(None)
        height = self.board.game.difficulty.rows * usual.cell + usual.bars_height
        width = usual.footer_width + self.theme.px(2 * _MARGIN)
        return width, min(height, self._room_on_screen()[1])

    def _wrap_window(self) -> None:
        """Let the window close around the board again, unless it fills the screen."""
        window, px = self.winfo_toplevel(), self.theme.px
        if not self._when_restored.must_wait():
            self._own_size = None
            width, height = self._natural_size()
            sizing.wrap(self.theme, window, width + self._beside, height + self._below)
            self._size_check.start(_RESIZED_MS)
        narrowest = min(px(_NARROWEST + 2 * _MARGIN), self._room_on_screen()[0])
        bars = self._bars_height(self.theme, 0)
        least_height = min(px(_LEAST_BOARD) + bars, self._natural_size()[1]) + self._below
        least_height = max(least_height, self._least_height)
        sizing.set_least_size(self.theme, window, narrowest + self._beside, least_height)
        self._lay_out()

    def _check_size(self) -> None:
        """A tiling window manager refuses a new size, and then no event tells of the real one."""
        # Tk asks for the size only when it is idle. Another idle job may destroy the panel.
        self.update_idletasks()
        if not self.winfo_exists():
            return
        size = (self.winfo_width(), self.winfo_height())
        if self.winfo_ismapped() and size != (self._own_size or self._natural_size()):
            self._resized()

    def _resized(self) -> None:
        size = (self.winfo_width(), self.winfo_height())
        asked = (self.winfo_reqwidth(), self.winfo_reqheight())
        self._own_size = None if size == asked else size
        self._lay_out()

    def _lay_out(self) -> None:
        px = self.theme.px
        rows, cols = self.board.game.difficulty.size
        natural = self._natural_size()
        width, height = self._own_size or natural
        cell, theme, footer_width, bars = self._measure(self._own_size)
        inner = width - px(2 * _MARGIN)
        view_width = max(min(cols * cell, inner), 1)
        self.configure(width=natural[0], height=natural[1])
        top = max((height - bars - rows * cell) // 3, 0) if self._own_size else 0
        view_height = max(min(rows * cell, height - top - bars), 1)
        column = max(view_width, min(theme.px(_NARROWEST_COUNTERS), inner))
        left, y = (width - view_width) // 2, top + self._above_board(theme)
        self.board.set_cell(cell)
        self.counters.set_theme(theme)
        self.footer.set_theme(theme)
        edge, bar, top = (width - column) // 2, bar_height(self._side), top + self._gap
        self.counters.place(x=edge, y=top + bar, width=column, height=y - top - 2 * bar)
        self._frame.surround(self._side, edge, top, column, y - top - 2 * bar, view_height)
        self.board.place(x=left, y=y, width=view_width, height=view_height)
        tall, wide = view_height < rows * cell, view_width < cols * cell
        self._scrollbar("vertical", tall, left + view_width + px(2), y, px(11), view_height)
        y += view_height
        self._scrollbar("horizontal", wide, left, y + px(2), view_width, px(11))
        y += self._side or px(6) * wide
        if self._with_footer:
            edge = (width - footer_width) // 2
            self.footer.place(x=edge, y=y, width=footer_width, height=max(height - y, 1))

    def _scrollbar(self, way: str, needed: bool, x: int, y: int, width: int, height: int) -> None:
        if needed and way not in self._bars:
            use_ttk(self.theme)
            axis = "y" if way == "vertical" else "x"

            def drag(*how: str) -> None:
                if how[0] == "scroll" and how[2] == "units":
                    how = ("scroll", str(int(float(how[1]) * self.board.cell)), "units")
                self.tk.call(str(self.board), f"{axis}view", *how)
                self.board.invalidate()

            self._bars[way] = bar = ttk.Scrollbar(self, command=drag, takefocus=False)
            bar["orient"] = way
            self.board[f"{axis}scrollcommand"] = bar.set
        if needed:
            self._bars[way].place(x=x, y=y, width=width, height=height)
        elif way in self._bars:
            self._bars[way].place_forget()
