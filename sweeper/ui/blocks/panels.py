"""What stands beside the well, and the banner that lies over it while nothing falls."""

import tkinter as tk
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.blocks import Blocks, Piece
from sweeper.blocks.modes import ROWS_A_LEVEL
from sweeper.errors import excerpt
from sweeper.i18n import _
from sweeper.skins.palette import mix
from sweeper.text import blocks as texts
from sweeper.text.names import mode_name
from sweeper.ui.blocks.well import HEAD, SIDE, Font, Look
from sweeper.ui.kit import Timer, rounded_box

# These sizes are in cells.
_BANNER_WIDTH = 8.6
_HOLD = 4
_FIGURE = 1.75
_PREVIEW = 2.7
_GOAL = 4.4
_PRAISE_MS = 1800
_LONGEST_NAME = 18


class Notes(NamedTuple):
    """What the left panel says beside the figures of the game."""

    player: str = ""
    own_best: str = ""
    rivals_best: str = ""


class _Panel(tk.Canvas):
    """A column of cards, which keep half a cell away from the well."""

    def __init__(self, parent: tk.Misc, game: Blocks, look: Look, left: float) -> None:
        self.game = game
        self.look = look
        self.floor = HEAD + game.rules.shown + (2 * look.rim - 1) / look.cell
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.configure(width=look.px(SIDE), height=look.px(self.floor) + 1)
        self.configure(background=look.palette.window)
        self.left, self.right = look.px(left), look.px(left + SIDE - 0.5) - 1
        self.middle = (self.left + self.right) // 2
        self._written: dict[int, str] = {}
        self._drawn: object = None

    def card(self, top: float, height: float, title: str = "") -> None:
        px = self.look.px
        self.look.card(self, (self.left, px(top), self.right, px(top + height)))
        self.text(top + 0.65, title.upper(), self.look.font(0.85), self.look.palette.muted)

    def text(self, y: float, text: str, font: Font, colour: str) -> int:
        return self.create_text(self.middle, self.look.px(y), text=text, font=font, fill=colour)

    def write(self, item: int, text: str) -> None:
        if self._written.get(item) != text:
            self._written[item] = text
            self.itemconfigure(item, text=text)

    def piece(self, kind: str, y: float, shade: str = "", small: bool = False) -> None:
        block = self.look.block(kind, shade, small)
        size, cells = block.width(), Piece(kind).cells
        xs, ys = zip(*cells, strict=True)
        left = self.middle - (min(xs) + max(xs) + 1) * size // 2
        top = self.look.px(y) + (min(ys) + max(ys) - 1) * size // 2
        for col, row in cells:
            place = (left + col * size, top - row * size)
            self.create_image(place, image=block, anchor="nw", tags="piece")


class LeftPanel(_Panel):
    def __init__(self, parent: tk.Misc, game: Blocks, look: Look) -> None:
        super().__init__(parent, game, look, 0)
        palette, figures = look.palette, texts.figures(game)
        self._praise = Timer(self, lambda: self.delete("praise"))
        self.text(0.7, mode_name(game.mode), look.font(1.5), palette.text)
        self._note = self.text(1.5, "", look.font(0.9, "normal"), palette.muted)
        if game.rules.modern:
            self.card(HEAD, _HOLD, _("Hold"))
        height = len(figures) * _FIGURE + 0.4
        under_hold, top = HEAD + _HOLD * game.rules.modern, self.floor - height
        self.card(top, height)
        self._praise_y = (under_hold + top) / 2
        self._player = self.text(under_hold + 0.3, "", look.font(1.2), palette.accent)
        self._rival = self.text(top - 0.3, "", look.font(0.9, "normal"), palette.muted)
        for item, anchor in ((self._player, "n"), (self._rival, "s")):
            self.itemconfigure(item, anchor=anchor, width=self.right - self.left, justify="center")
        self._values = []
        ranked = {"score": _("Score"), "time": _("Time"), "rows": _("Rows")}[game.rules.ranked_by]
        for index, (label, _value) in enumerate(figures):
            y = top + 0.65 + index * _FIGURE
            self.text(y, label.upper(), look.font(0.85), palette.muted)
            colour = palette.accent if label == ranked else palette.text
            self._values.append(self.text(y + 0.75, "", look.font(1.6), colour))

    def draw(self, hidden: bool) -> None:
        game = self.game
        for item, (_label, value) in zip(self._values, texts.figures(game), strict=True):
            self.write(item, value)
        if (state := (game.held, game.can_hold, hidden)) != self._drawn:
            self._drawn = state
            self.delete("piece")
            if game.held and not hidden:
                self.piece(game.held, HEAD + 2.4, "" if game.can_hold else "dim")

    def show_notes(self, notes: Notes) -> None:
        palette, practice = self.look.palette, bool(self.game.help)
        self.write(self._note, _("Practice") if practice else notes.own_best)
        self.itemconfigure(self._note, fill=palette.warning if practice else palette.muted)
        self.write(self._player, excerpt(notes.player, _LONGEST_NAME))
        self.write(self._rival, notes.rivals_best)

    def praise(self, headline: str, colour: str, lines: list[str]) -> None:
        """Name what the last piece did, for a moment."""
        look = self.look
        self.delete("praise")
        y = 0
        for text, font, fill in (
            (headline, look.font(1.5), colour),
            ("\n".join(lines), look.font(1.05), look.palette.text),
        ):
            item = self.create_text(self.middle, y, text=text, font=font, fill=fill, anchor="n")
            self.itemconfigure(item, width=self.right - self.left, justify="center", tags="praise")
            y = self.bbox(item)[3] + look.px(0.1)
        self.move("praise", 0, look.px(self._praise_y) - y // 2)
        self._praise.start(_PRAISE_MS)


class RightPanel(_Panel):
    def __init__(self, parent: tk.Misc, game: Blocks, look: Look) -> None:
        super().__init__(parent, game, look, 0.5)
        palette, top = look.palette, self.floor - _GOAL
        self.card(HEAD, top - HEAD - 0.5, _("Next"))
        self.card(top, _GOAL, _("Rows to go"))
        self._to_go = self.text(top + 1.85, "", look.font(2.6), palette.text)
        self._next_level = self.text(top + 3.75, "", look.font(0.85, "normal"), palette.muted)
        self._bar_y = look.px(top + (3.05 if game.rules.last_level > 1 else 3.35))
        self._bar(1, mix(palette.panel, palette.text, 0.15), "rail")

    def draw(self, hidden: bool) -> None:
        game = self.game
        if (state := (game.previews[:], game.rows, hidden)) == self._drawn:
            return
        self._drawn = state
        self.delete("piece")
        for index, kind in enumerate([] if hidden else game.previews):
            self.piece(kind, HEAD + 2.4 + index * _PREVIEW + 0.3 * bool(index), small=index > 0)
        goal = game.rules.goal or 1
        self.write(self._to_go, str(max(goal - game.rows, 0)))
        rows = ROWS_A_LEVEL - game.rows % ROWS_A_LEVEL
        rises = game.level < game.rules.last_level
        text = _("{rows} to level {level}", level=game.level + 1, rows=rows) if rises else ""
        self.write(self._next_level, text)
        if game.rows:
            self._bar(min(game.rows / goal, 1), self.look.palette.accent, "piece")

    def _bar(self, share: float, colour: str, tag: str) -> None:
        look = self.look
        left, right = self.left + look.px(0.6), self.right - look.px(0.6)
        line = (left, self._bar_y, left + share * (right - left), self._bar_y)
        self.create_line(line, width=look.px(0.22), capstyle="round", fill=colour, tags=tag)


class Choice(NamedTuple):
    text: str
    key: str
    action: Callable[[], object]


class Banner(NamedTuple):
    """The count-in, the pause, a warning or the result."""

    title: str = ""
    tone: str = "text"
    """The title's colour has this name in the palette."""
    figure: tuple[str, str] = ("", "")
    """This is a label, and a value that is written large."""
    note: str = ""
    keys: Sequence[tuple[str, str]] = ()
    choices: Sequence[Choice] = ()


class BannerView:
    def __init__(self, canvas: tk.Canvas, look: Look) -> None:
        self._canvas = canvas
        self._look = look
        self._x = canvas.winfo_reqwidth() // 2
        self._y = 0
        self._choices: dict[str, Choice] = {}
        canvas.bind("<Motion>", self._hover)
        canvas.bind("<ButtonRelease-1>", self._clicked)

    def show(self, banner: Banner | None) -> None:
        canvas, look, palette = self._canvas, self._look, self._look.palette
        canvas.delete("banner")
        canvas.configure(cursor="")
        self._choices.clear()
        if banner is None:
            return
        self._y = look.px(0.5)
        self._line(banner.title, look.font(1.7), getattr(palette, banner.tone), 0.3)
        self._line(banner.figure[0].upper(), look.font(0.85), palette.muted, 0)
        self._line(banner.figure[1], look.font(2.8), palette.text, 0.2)
        self._line(banner.note, look.font(1, "normal"), palette.muted, 0.4)
        for meaning, key in banner.keys:
            self._pair(meaning, key, 0.75, (palette.muted, palette.text), "banner")
        self._y += look.px(0.3) * bool(banner.keys)
        for index, choice in enumerate(banner.choices):
            self._button(choice, index)
        half, height = look.px(_BANNER_WIDTH / 2), self._y + look.px(0.3)
        look.card(canvas, (self._x - half, 0, self._x + half, height), "banner-card")
        canvas.tag_lower("banner-card", "banner")
        canvas.itemconfigure("banner-card", tags="banner")
        canvas.move("banner", 0, (canvas.winfo_reqheight() + look.px(1.5) - height) // 2)

    def _line(self, text: str, font: Font, colour: str, gap: float) -> None:
        if text:
            canvas, width = self._canvas, self._look.px(_BANNER_WIDTH - 1)
            item = canvas.create_text(self._x, self._y, text=text, font=font, fill=colour)
            canvas.itemconfigure(item, anchor="n", width=width, justify="center", tags="banner")
            self._y = canvas.bbox(item)[3] + self._look.px(gap)

    def _pair(
        self, left: str, right: str, height: float, colours: tuple[str, str], tags: str
    ) -> None:
        look = self._look
        y, reach = self._y + look.px(height / 2), look.px(_BANNER_WIDTH / 2 - 0.9)
        for text, side, colour in zip((left, right), (-1, 1), colours, strict=True):
            item = self._canvas.create_text(self._x + side * reach, y, text=text, fill=colour)
            font = look.font(1, "normal" if side < 0 else "bold")
            self._canvas.itemconfigure(item, anchor="w" if side < 0 else "e", font=font, tags=tags)
        self._y += look.px(height)

    def _button(self, choice: Choice, index: int) -> None:
        look, palette, tag = self._look, self._look.palette, f"choice-{index}"
        self._choices[tag] = choice
        fill = mix(palette.panel, palette.text, 0.08) if index else palette.accent
        colours = (palette.text, palette.muted) if index else (palette.on_accent,) * 2
        half = look.px(_BANNER_WIDTH / 2 - 0.5)
        box = (self._x - half, self._y, self._x + half, self._y + look.px(1.15))
        rounded_box(self._canvas, box, look.px(0.35), fill=fill, outline="", tags=f"banner {tag}")
        self._pair(choice.text, choice.key, 1.15, colours, f"banner {tag}")
        self._y += look.px(0.2)

    def _choice_at(self, event: "tk.Event[tk.Canvas]") -> Choice | None:
        for tag, choice in self._choices.items():
            left, top, right, bottom = self._canvas.bbox(tag)
            if left <= event.x < right and top <= event.y < bottom:
                return choice
        return None

    def _hover(self, event: "tk.Event[tk.Canvas]") -> None:
        self._canvas.configure(cursor="hand2" if self._choice_at(event) else "")

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        if choice := self._choice_at(event):
            choice.action()
