"""The bar above the board: the mine counter, the face and the clock, with two small buttons."""

import tkinter as tk
from collections.abc import Callable, Collection
from typing import NamedTuple

from sweeper.i18n import _
from sweeper.mines.difficulty import Cell
from sweeper.mines.game import Minesweeper
from sweeper.mines.listener import SweepListener
from sweeper.mines.moves import Kind
from sweeper.record import Move
from sweeper.skins.load import Group
from sweeper.skins.palette import mix
from sweeper.states import State
from sweeper.ui.kit.follow import Subscription
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import Tooltip
from sweeper.ui.services.current_skin import CurrentSkin

HEIGHT = 58
_PAUSES = (Kind.PAUSE, Kind.RESUME)
_FACE, _DIGIT, _SWITCH = 42, 32, 24


class Buttons(NamedTuple):
    new_game: Callable[[], object]
    pause: Callable[[], object]
    flag_mode: Callable[[], object]
    is_flagging: Callable[[], bool]


class Counters(tk.Canvas, SweepListener):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        skin: CurrentSkin,
        game: Minesweeper,
        clock: Callable[[], int],
    ) -> None:
        """`clock` gives the milliseconds to show."""
        super().__init__(parent, highlightthickness=0, borderwidth=0, height=theme.px(HEIGHT))
        self.theme = theme
        self._skin = skin
        self.shown: dict[str, str] = {}
        """What `mines`, `face`, `clock` and `pause` show."""
        self._clock = clock
        self._buttons: Buttons | None = None
        self._boxes: dict[str, tuple[int, int, int, int]] = {}
        self._held: str | None = None
        self._images: dict[str, tk.PhotoImage] = {}
        self._refresh = Timer(self, self.refresh)
        self._tick = Timer(self, self.refresh)
        self._subscription: Subscription[SweepListener] = Subscription(self, self)
        self.follow(game)
        self.bind("<Configure>", lambda _event: self.redraw())
        theme.watch(self, self._restyle)

    def follow(self, game: Minesweeper) -> None:
        self._subscription.follow(game)
        self.game = game
        self.invalidate()

    def add_buttons(self, buttons: Buttons) -> None:
        self._buttons = buttons
        self.bind("<ButtonPress-1>", self._pressed)
        self.bind("<ButtonRelease-1>", self._released)
        Tooltip(self.theme, self, self._tip)

    def swept(self, cells: Collection[Cell]) -> None:
        self.invalidate()

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        self.invalidate()

    def failed(self, exploded: Collection[Cell]) -> None:
        self.invalidate()

    def finished(self) -> None:
        self.invalidate()

    def played(self, move: Move) -> None:
        """The face follows the buttons, and the clock follows a pause."""
        if move.kind != Kind.POINT and (
            self._face() != self.shown.get("face") or move.kind in _PAUSES
        ):
            self.invalidate()

    def invalidate(self) -> None:
        self._refresh.when_idle()

    def redraw(self) -> None:
        self.delete("all")
        self.shown.clear()
        self.configure(background=self.theme.palette.window)
        px = self.theme.px
        x, y = self.winfo_width() // 2, px(HEIGHT) // 2
        self._boxes = {"new_game": (x - px(24), y - px(24), x + px(24), y + px(24))}
        if self._buttons:
            self._boxes["pause"] = (x - px(78), y - px(18), x - px(46), y + px(18))
            self._draw_switch(x + px(74), y)
        self.refresh()

    def refresh(self) -> None:
        if not self._boxes:
            return
        game, ms = self.game, self._clock()
        wanted = {
            "mines": f"{game.mines_left:03}",
            "clock": f"{ms // 1000:03}",
            "face": self._face(),
        }
        if self._buttons:
            wanted["pause"] = "paused" if game.paused else game.state
        for part, value in wanted.items():
            if value != self.shown.get(part):
                self.shown[part] = value
                self._draw(part, value)
        if self._buttons and game.state == State.PLAYING and not game.paused:
            self._tick.start(1000 - ms % 1000)

    def _face(self) -> str:
        if self._held == "new_game" or self.game.press != Kind.RELEASE:
            return "press"
        return self.game.state if self.game.state in (State.WON, State.LOST) else "ready"

    def _draw(self, part: str, value: str) -> None:
        self.delete(part)
        px = self.theme.px
        y = px(HEIGHT) // 2
        if part == "pause":
            self._draw_pause(self.winfo_width() // 2 - px(62), y, value)
            return
        if part == "face":
            image = self._image("faces", px(_FACE), f"face-{value}")
            self.create_image(self.winfo_width() // 2, y, image=image, tags=part)
            return
        names = ["digit-minus" if digit == "-" else f"digit-{digit}" for digit in value]
        images = [self._image("digits", px(_DIGIT), name) for name in names]
        width = images[0].width()
        left = 0 if part == "mines" else self.winfo_width() - width * len(images)
        for place, image in enumerate(images):
            self.create_image(left + place * width, y, image=image, anchor="w", tags=part)

    def _draw_pause(self, x: int, y: int, state: str) -> None:
        px, palette = self.theme.px, self.theme.palette
        if state == "paused":
            arrow = (x - px(5), y - px(8), x + px(8), y, x - px(5), y + px(8))
            self.create_polygon(arrow, fill=palette.accent, tags="pause")
            return
        colour = mix(palette.muted, palette.window, 0 if state == State.PLAYING else 0.65)
        for side in (-1, 1):
            bar = (x + side * px(2), y - px(7), x + side * px(6), y + px(7))
            self.create_rectangle(bar, fill=colour, width=0, tags="pause")

    def _draw_switch(self, x: int, y: int) -> None:
        """Two tiles, of which the one that a left click gives is underlined."""
        px, palette = self.theme.px, self.theme.palette
        flagging = self._buttons and self._buttons.is_flagging()
        for side, name in ((-1, "1"), (1, "flag")):
            middle = x + side * px(15)
            self.create_image(middle, y, image=self._image("cells", px(_SWITCH), name))
            if flagging == (name == "flag"):
                bar = (middle - px(11), y + px(15), middle + px(11), y + px(18))
                self.create_rectangle(bar, fill=palette.accent, width=0)
        self._boxes["flag_mode"] = (x - px(30), y - px(18), x + px(30), y + px(20))

    def _image(self, group: Group, size: int, name: str) -> tk.PhotoImage:
        if name not in self._images:
            self._images[name] = photo(self, self._skin.sprites(group, size).pictures[name])
        return self._images[name]

    def _restyle(self) -> None:
        self._images.clear()
        self.redraw()

    def _button_at(self, x: int, y: int) -> str | None:
        boxes = self._boxes.items()
        return next((name for name, b in boxes if b[0] <= x < b[2] and b[1] <= y < b[3]), None)

    def _pressed(self, event: "tk.Event[tk.Canvas]") -> None:
        self._held = self._button_at(event.x, event.y)
        self.refresh()

    def _released(self, event: "tk.Event[tk.Canvas]") -> None:
        held, self._held = self._held, None
        self.refresh()
        if held and held == self._button_at(event.x, event.y):
            getattr(self._buttons, held)()

    def _tip(self, x: int, y: int) -> str:
        return {
            "new_game": _("New game (F2)"),
            "pause": _("Pause or continue (P)"),
            "flag_mode": _("What a left click does: open, or flag (M)"),
        }.get(self._button_at(x, y) or "", "")
