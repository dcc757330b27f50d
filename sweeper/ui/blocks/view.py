"""The well between its panels: the view of a game, live or replayed, with its zoom."""

import tkinter as tk
from collections.abc import Callable

from sweeper.blocks import Blocks, Clear, Piece, ShapeListener
from sweeper.i18n import _
from sweeper.record import Move
from sweeper.storage.settings import Settings
from sweeper.text import blocks as texts
from sweeper.ui.blocks.panels import Banner, BannerView, LeftPanel, Notes, RightPanel
from sweeper.ui.blocks.well import HEAD, SIDE, USUAL_CELL, Look, Well
from sweeper.ui.kit import Subscription, Theme, Timer, sizing
from sweeper.ui.play.zoom import LARGEST_CELL, zoomed
from sweeper.ui.services.current_skin import CurrentSkin

# The margin is in cells.
_MARGIN = 0.6
# These sizes are in pixels at 100% scaling.
_SMALLEST_CELL = 14
_LARGEST_USUAL = 34
_NARROWEST = 410
"""The menu bar and the controls of a replay need this width."""


class BlocksView(tk.Frame, ShapeListener):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        skin: CurrentSkin,
        settings: Settings,
        game: Blocks,
        below: int = 0,
    ) -> None:
        """`below` is the height that the window needs for other things."""
        super().__init__(parent)
        self.theme, self.game = theme, game
        self._skin, self._settings = skin, settings
        self.zoomed: Callable[[int], object] = lambda _cell: None
        """This gets each size that the player chooses, or 0 for the automatic one."""
        self._below = below
        self._chosen = settings.blocks_cell
        self._banner: Banner | None = None
        self._hidden = False
        self._notes = Notes()
        self._last_shapes: list[Piece] = []
        self._level = game.level
        self._parts = tk.Frame(self)
        self._redraw = Timer(self, self._draw)
        self._refit = Timer(self, self._fit)
        self._subscription: Subscription[ShapeListener] = Subscription(self, self)
        self._subscription.follow(game)
        self.bind("<Configure>", lambda _event: self._refit.start(30))
        self._when_restored = sizing.WhenRestored(theme, self, self.wrap_window)
        theme.watch(self, lambda: self._build(self.look.cell))
        self._build(self._ask_for_room())

    def follow(self, game: Blocks) -> None:
        before, self.game, self._level = self.game, game, game.level
        self._subscription.follow(game)
        if before.mode != game.mode:
            self._build(self._ask_for_room())
            self._refit.start(100)
        self.well.game = game
        for panel in self._panels:
            panel.game = game
        self._left.delete("praise")
        self.redraw()

    def redraw(self) -> None:
        self._redraw.when_idle()

    def cover(self, banner: Banner | None, hidden: bool = False) -> None:
        """Lay a banner over the well, and hide the pieces if a look at them would be unfair."""
        self._banner, self._hidden = banner, hidden
        self._banner_view.show(banner)
        self.redraw()

    def show_notes(self, notes: Notes) -> None:
        self._notes = notes
        self._left.show_notes(notes)

    # What the game tells

    def shape_moved(self, shape: Piece) -> None:
        self._last_shapes = [*self._last_shapes[-1:], shape]
        self.redraw()

    def shape_locked(self, shape: Piece, clear: Clear) -> None:
        game, palette = self.game, self.look.palette
        if self._settings.animation:
            if clear.rows:
                self.well.flash(clear.rows)
            else:
                self.well.glint(shape)
                earlier = self._last_shapes[0] if self._last_shapes else shape
                if earlier.kind == shape.kind and earlier.y - shape.y > 2:
                    self.well.trail(shape, earlier.y - shape.y)
        self._last_shapes = []
        if clear.rows or clear.spin:
            lines = texts.clear_extras(clear)
            if game.level > self._level:
                lines.append(_("Level {level}", level=game.level))
            lines += [f"+{clear.points:,}"] * game.rules.modern
            difficult = clear.spin or len(clear.rows) == 4
            colour = palette.warning if difficult else palette.accent
            self._left.praise(texts.clear_name(clear), colour, lines)
        self._level = game.level
        self.redraw()

    def played(self, move: Move) -> None:
        self.redraw()

    # Sizes

    def zoom(self, steps: int) -> None:
        self._choose(max(zoomed(self.look.cell, steps), self.theme.px(_SMALLEST_CELL)))

    def reset_zoom(self) -> None:
        self._choose(0)

    def wrap_window(self) -> None:
        if not self._when_restored.must_wait():
            size = (self.winfo_reqwidth(), self.winfo_reqheight() + self._below)
            sizing.wrap(self.theme, self.winfo_toplevel(), *size)

    def _choose(self, cell: int) -> None:
        self._chosen = cell
        self._build(self._ask_for_room())
        self.wrap_window()
        self._refit.start(100)  # A maximised window keeps its size, and so tells of no change.
        self.zoomed(cell and self.look.cell)

    def _extent(self) -> tuple[float, float]:
        """Return the width and the height, in cells."""
        rules = self.game.rules
        panels = 2 if rules.previews else 1
        return rules.cols + panels * SIDE + 2 * _MARGIN + 0.2, rules.shown + HEAD + _MARGIN + 0.4

    def _fitting(self, width: int, height: int) -> int:
        """Return the largest cell that fits. It limits a zoom too, as Blocks cannot scroll."""
        cols, rows = self._extent()
        smallest = self.theme.px(_SMALLEST_CELL)
        largest = max(self._chosen, smallest) if self._chosen > 0 else LARGEST_CELL
        return min(max(int(min(width / cols, height / rows)), smallest), largest, LARGEST_CELL)

    def _ask_for_room(self) -> int:
        px = self.theme.px
        width, height = sizing.room(self.theme, self)
        height -= self._below
        cell = self._fitting(width, height)
        if self._chosen <= 0:
            cell = min(cell, px(USUAL_CELL if height < px(900) else _LARGEST_USUAL))
        cols, rows = self._extent()
        self.configure(width=int(cols * cell) + 1, height=int(rows * cell) + 1)
        smallest = px(_SMALLEST_CELL)
        least = max(int(cols * smallest) + 1, px(_NARROWEST)), int(rows * smallest) + 1
        sizing.set_least_size(self.theme, self.winfo_toplevel(), least[0], least[1] + self._below)
        return cell

    def _fit(self) -> None:
        cell = self._fitting(self.winfo_width(), self.winfo_height())
        if cell != self.look.cell and self.winfo_viewable():
            self._build(cell)

    # Drawing

    def _build(self, cell: int) -> None:
        self.look = look = Look(self.theme, self._skin, cell)
        self.configure(background=look.palette.window)
        self._parts.destroy()
        self._parts = parts = tk.Frame(self, background=look.palette.window)
        parts.place(relx=0.5, rely=0.5, y=-look.px(0.2), anchor="center")
        self._left = LeftPanel(parts, self.game, look)
        self._left.show_notes(self._notes)
        self.well = Well(parts, self.game, look)
        right = [RightPanel(parts, self.game, look)] if self.game.rules.previews else []
        self._panels: list[LeftPanel | RightPanel] = [self._left, *right]
        for part in (self._left, self.well, *right):
            part.pack(side="left", anchor="n")
        self._banner_view = BannerView(self.well, look)
        self._banner_view.show(self._banner)
        self._draw()

    def _draw(self) -> None:
        self.well.draw(self._hidden)
        for panel in self._panels:
            panel.draw(self._hidden)
