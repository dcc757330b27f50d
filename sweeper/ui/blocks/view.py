"""The well between its panels: the view of a game, live or replayed, with its zoom."""

import tkinter as tk
from collections.abc import Callable, Sequence

from sweeper.blocks import Blocks, Clear, Mode, Piece, ShapeListener
from sweeper.errors import excerpt
from sweeper.i18n import _
from sweeper.storage.settings import Settings
from sweeper.text import blocks as texts
from sweeper.text.names import mode_name
from sweeper.ui.blocks.well import HEAD, USUAL_CELL, Banner, Column, Look, Well
from sweeper.ui.kit import Subscription, Theme, Timer, sizing
from sweeper.ui.play.zoom import LARGEST_CELL, zoomed
from sweeper.ui.services.current_skin import CurrentSkin

# These sizes are in cells.
_PANEL = 6.1
_TITLE = 1.2
_PIECE = 3.2
_FIGURE = 1.75
# These sizes are in pixels at 100% scaling.
_SMALLEST_CELL = 14
_LARGEST_USUAL = 34
_NARROWEST = 410
"""The menu bar and the controls of a replay need this width."""
_PRAISE_MS = 1800
_LONGEST_NAME = 18


class Panel(Column):
    """A card with room for `slots` pieces stands at the top, and one of figures at the bottom."""

    def __init__(
        self, parent: tk.Misc, look: Look, rules: Mode, title: str, slots: int, shown: texts.Figures
    ) -> None:
        super().__init__(parent, look, rules, look.px(_PANEL), _PANEL - 1)
        px = look.px
        self.free = px(HEAD + _TITLE + slots * _PIECE if slots else HEAD)
        """The room between the cards begins at this pixel."""
        if slots:
            self.card(px(HEAD), self.free)
            self.write(px(HEAD + 0.65), (title.upper(), 0.85, "muted"))
        top = self.floor - px(len(shown) * _FIGURE + 0.4)
        self.card(top, self.floor)
        self._pieces: object = None
        self._written: dict[str, str] = {}
        for index, (key, (label, _value)) in enumerate(shown.items()):
            y = top + px(0.65 + index * _FIGURE)
            self.write(y, (label.upper(), 0.85, "muted"))
            tone = "accent" if key == rules.ranked_by else "text"
            self.write(y + px(0.75), ("", 1.6, tone), tags=key)

    def draw(self, kinds: Sequence[str], barred: bool, figures: texts.Figures) -> None:
        """A held piece that is barred until the next one locks is drawn as a ghost."""
        for key, (_label, value) in figures.items():
            if self._written.get(key) != value:
                self._written[key] = value
                self.itemconfigure(key, text=value)
        if (pieces := (*kinds, barred)) != self._pieces:
            self._pieces = pieces
            self.delete("piece")
            for slot, kind in enumerate(kinds):
                self._draw_piece(
                    kind, HEAD + _TITLE + (slot + 0.45) * _PIECE, "ghost" if barred else kind
                )

    def _draw_piece(self, kind: str, y: float, block: str) -> None:
        look, cells = self.look, Piece(kind).cells
        xs, ys = zip(*cells, strict=True)
        left = self.middle - look.px((min(xs) + max(xs) + 1) / 2)
        top = look.px(y + (min(ys) + max(ys) - 1) / 2)
        for col, row in cells:
            place = (left + look.px(col), top - look.px(row))
            self.create_image(place, image=look.blocks[block], anchor="nw", tags="piece")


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
        self._status: tuple[str, str, str, Banner | None] = "", "", "", None
        self._parts = tk.Frame(self)
        self.redraw = Timer(self, self._draw).when_idle
        self._refit = Timer(self, self._fit)
        self._praise = Timer(self, lambda: self._panels[0].delete("praise"))
        self._subscription: Subscription[ShapeListener] = Subscription(self, self)
        self._subscription.follow(game)
        self.bind("<Configure>", lambda _event: self._refit.start(30))
        self._when_restored = sizing.WhenRestored(theme, self, self.wrap_window)
        theme.watch(self, lambda: self._build(self.look.cell))
        self._build(self._ask_for_room())

    def follow(self, game: Blocks) -> None:
        before, self.game = self.game.rules, game
        self._subscription.follow(game)
        if before.cols != game.rules.cols:
            self._resize()
        elif before != game.rules:
            self._build(self.look.cell)
        self._panels[0].delete("praise")
        self.redraw()

    def show_status(self, player: str, best: str, rival: str, banner: Banner | None) -> None:
        """`best` and `rival` word the best results of the player and of the others."""
        self._status = player, best, rival, banner
        self._hidden = bool(banner and banner.hides_pieces)
        left, px = self._panels[0], self.look.px
        note = (_("Practice"), 0.9, "warning") if self.game.help else (best, 0.9, "muted")
        left.stack("title", px(0.15), (mode_name(self.game.mode), 1.5, "text"), note)
        name = (excerpt(player, _LONGEST_NAME), 1.2, "accent")
        end = left.stack("names", left.free + px(0.3), name, (rival, 0.9, "muted"))
        self._praise_y = end + px(0.5)
        self.well.show_banner(banner)
        self.redraw()

    # What the game tells

    def shape_moved(self, shape: Piece) -> None:
        self.redraw()

    def shape_locked(self, shape: Piece, clear: Clear) -> None:
        if clear.rows and self._settings.animation:
            self.well.flash(clear.rows)
        if clear.rows or clear.spin:
            tone = "warning" if clear.spin or len(clear.rows) == 4 else "accent"
            extras = ("\n".join(texts.clear_extras(clear, self.game)), 1.05, "text")
            headline = (texts.clear_name(clear), 1.5, tone)
            self._panels[0].stack("praise", self._praise_y, headline, extras)
            self._praise.start(_PRAISE_MS)
        self.redraw()

    # Sizes

    def zoom(self, steps: int) -> None:
        self._chosen = max(zoomed(self.look.cell, steps), self.theme.px(_SMALLEST_CELL))
        self._resize()
        self.zoomed(self.look.cell)

    def reset_zoom(self) -> None:
        self._chosen = 0
        self._resize()
        self.zoomed(0)

    def wrap_window(self) -> None:
        if not self._when_restored.must_wait():
            size = (self.winfo_reqwidth(), self.winfo_reqheight() + self._below)
            sizing.wrap(self.theme, self.winfo_toplevel(), *size)

    def _resize(self) -> None:
        self._build(self._ask_for_room())
        self.wrap_window()
        self._refit.start(100)  # A maximised window keeps its size, and so tells of no change.

    def _extent(self) -> tuple[float, float]:
        """Return the width and the height with the rim and the margins, in cells."""
        rules = self.game.rules
        return rules.cols + _PANEL + (_PANEL if rules.modern else 0.5) + 0.4, rules.shown + HEAD + 1

    def _fitting(self, width: int, height: int) -> int:
        """Return the largest cell that fits. It limits a zoom too, as Blocks cannot scroll."""
        cols, rows = self._extent()
        largest = self._chosen if 0 < self._chosen < LARGEST_CELL else LARGEST_CELL
        return max(int(min(width / cols, height / rows, largest)), self.theme.px(_SMALLEST_CELL))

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
        game, rules = self.game, self.game.rules
        self.configure(background=look.palette.window)
        self._parts.destroy()
        self._parts = parts = tk.Frame(self)
        aside = 0 if rules.modern else -look.px(0.25)
        parts.place(relx=0.5, rely=0.5, x=aside, y=-look.px(0.2), anchor="center")
        self.well = Well(parts, look, rules)
        self._panels = [Panel(parts, look, rules, _("Hold"), rules.modern, texts.figures(game))]
        if rules.modern:
            next_up = Panel(parts, look, rules, _("Next"), rules.previews, texts.to_go(game))
            self._panels.append(next_up)
        for part in (self._panels[0], self.well, *self._panels[1:]):
            part.pack(side="left")
        self.show_status(*self._status)
        self._draw()

    def _draw(self) -> None:
        game, hidden = self.game, self._hidden
        self.well.draw(game, hidden)
        held = [game.held] if game.held and not hidden else []
        self._panels[0].draw(held, not game.can_hold, texts.figures(game))
        for right in self._panels[1:]:
            right.draw([] if hidden else game.previews, False, texts.to_go(game))
