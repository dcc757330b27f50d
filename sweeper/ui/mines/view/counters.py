"""The mine counter, the face and the clock, and the frame that some skins draw around them."""

import tkinter as tk
from collections.abc import Callable

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines import Kind, Minesweeper, SweepListener
from sweeper.record import Move
from sweeper.skins.names import INSIDE, PIECES, frame_boxes
from sweeper.skins.palette import is_dark
from sweeper.skins.sprites import Group
from sweeper.ui.kit import PhotoImage, Subscription, Theme, Timer, Tooltip, photo, when_destroyed
from sweeper.ui.services.current_skin import CurrentSkin

# These sizes are in pixels at 100% scaling.
_FACE, _DIGIT, _TENTH, _CAPTION_ROOM = 42, 32, 22, 7
# These are twice the sizes in a skin sheet, whose pixels then stay square.
_FRAMED_FACE, _BOXED_DIGIT, _BOXED_TENTH, _FRAMED_INSET = 52, 50, 25, 8


def counters_height(skin: CurrentSkin) -> int:
    """The height is at 100% scaling. Without a frame, it includes the captions."""
    if skin.has_frame:
        return 64
    return 76 if skin.has_counter_box else 58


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
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self.theme = theme
        self._skin = skin
        self.shown: dict[str, str] = {}
        """The keys are `mines`, `face` and `clock`."""
        self._clock = clock
        self.shows_tenths = False
        self._new_game: Callable[[], object] | None = None
        self._face_held = False
        self._images: dict[tuple[str, int], tk.PhotoImage] = {}
        self._refresh = Timer(self, self.refresh)
        self._tick = Timer(self, self.refresh)
        self._subscription: Subscription[SweepListener] = Subscription(self, self)
        self.follow(game)
        self.bind("<Configure>", lambda _event: self.redraw())
        theme.watch(self, self.redraw)

    def follow(self, game: Minesweeper) -> None:
        self._subscription.follow(game)
        self.game = game
        self.invalidate()

    def make_live(self, new_game: Callable[[], object]) -> None:
        """Let the clock tick by itself, and the face start a new game."""
        self._new_game = new_game
        self.bind("<ButtonPress-1>", self._pressed)
        self.bind("<ButtonRelease-1>", self._released)
        Tooltip(self.theme, self, lambda x, y: _("New game (F2)") if self._on_face(x, y) else "")

    def set_theme(self, theme: Theme) -> None:
        if theme is not self.theme:
            self.theme = theme
            self.redraw()

    def played(self, move: Move) -> None:
        if move.kind != Kind.POINT:
            self.invalidate()

    def invalidate(self) -> None:
        self._refresh.when_idle()

    def redraw(self) -> None:
        self.delete("all")
        self._images.clear()
        self.shown.clear()
        self.configure(background=self._skin.scaled.bar_colour)
        self.refresh()

    def refresh(self) -> None:
        if self.winfo_width() <= 1:
            return
        game, ms = self.game, self._clock()
        tenths = f".{ms // 100 % 10}" if self.shows_tenths else ""
        wanted = {
            "mines": f"{game.mines_left:03}",
            "clock": f"{ms // 1000:03}{tenths}",
            "face": self._face(),
        }
        for part, value in wanted.items():
            if value != self.shown.get(part):
                self.shown[part] = value
                self._draw(part, value)
        if self._new_game and game.running:
            step = 100 if tenths else 1000
            self._tick.start(step - ms % step)
        else:
            self._tick.cancel()

    def _face(self) -> str:
        if self._face_held or self.game.press != Kind.RELEASE:
            return "press"
        return self.game.state if self.game.state in (State.WON, State.LOST) else "ready"

    def _draw(self, part: str, value: str) -> None:
        self.delete(part)
        px, boxed = self.theme.px, self._skin.has_counter_box
        y = self.winfo_height() // 2
        if part == "face":
            image = self._image("faces", self._face_size(), f"face-{value}")
            self.create_image(self.winfo_width() // 2, y, image=image, tags=part)
            return
        whole, _point, tenth = value.partition(".")
        height = px(_BOXED_DIGIT if boxed else _DIGIT)
        inset = px(_FRAMED_INSET) if self._skin.has_frame else 0
        captioned = not self._skin.has_frame
        bottom = y + height // 2 - captioned * px(_CAPTION_ROOM)
        right = self._draw_number(part, whole, 0, bottom, height)
        if tenth:
            # A digit without a box has a margin beneath it.
            base, dot = bottom - (0 if boxed else px(4)), px(4)
            ink = self.theme.palette.text
            if self._skin.has_frame:
                ink = "white" if is_dark(self._skin.scaled.bar_colour) else "black"
            point = (right + px(1), base - dot - px(2), right + px(1) + dot, base - px(2))
            self.create_oval(point, fill=ink, width=0, tags=part)
            small = px(_BOXED_TENTH if boxed else _TENTH)
            raised = bottom - (0 if boxed else px(2))
            right = self._draw_number(part, tenth, right + dot + px(2), raised, small)
        left = inset if part == "mines" else self.winfo_width() - inset - right
        self.move(part, left, 0)
        if captioned:
            theme, top = self.theme, bottom - (0 if boxed else px(3))
            x, corner, caption = px(3), "nw", _("mines left")
            if part == "clock":
                x, corner, caption = self.winfo_width() - x, "ne", _("seconds")
            item = self.create_text(x, top, text=caption, font=theme.small, tags=part)
            self.itemconfigure(item, {"anchor": corner, "fill": theme.palette.muted})

    def _draw_number(self, tag: str, number: str, x: int, bottom: int, height: int) -> int:
        """Return the number's right edge."""
        names = ["digit-minus" if digit == "-" else f"digit-{digit}" for digit in number]
        images = [self._image("digits", height, name) for name in names]
        boxed = self._skin.has_counter_box
        if boxed:
            images.insert(0, self._image("counter", height, "counter-left"))
        for image in images:
            self.create_image(x, bottom, image=image, anchor="sw", tags=tag)
            x += image.width()
        if boxed:
            # The end of the box takes the place of the gap after the last digit.
            end = self._image("counter", height, "counter-right")
            self.create_image(x, bottom, image=end, anchor="se", tags=tag)
        return x

    def _face_size(self) -> int:
        return self.theme.px(_FRAMED_FACE if self._skin.has_frame else _FACE)

    def _image(self, group: Group, size: int, name: str) -> tk.PhotoImage:
        if (name, size) not in self._images:
            self._images[name, size] = photo(self, self._skin.sprites(group, size)[name])
            # Tk prepares a picture anew each time that it is shown, unless an item still holds it.
            self.create_image(0, 0, image=self._images[name, size], state="hidden")
        return self._images[name, size]

    def _on_face(self, x: int, y: int) -> bool:
        away = max(abs(x - self.winfo_width() // 2), abs(y - self.winfo_height() // 2))
        return away <= self._face_size() / 2 + self.theme.px(3)

    def _pressed(self, event: "tk.Event[tk.Canvas]") -> None:
        self._face_held = self._on_face(event.x, event.y)
        self.refresh()

    def _released(self, event: "tk.Event[tk.Canvas]") -> None:
        held, self._face_held = self._face_held, False
        self.refresh()
        if held and self._new_game and self._on_face(event.x, event.y):
            self._new_game()


class FrameView(tk.Canvas):
    """It lies behind the counters and the board."""

    def __init__(self, parent: tk.Misc, skin: CurrentSkin) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0)
        self._skin = skin
        self._images: list[tk.PhotoImage] = []
        self._drawn: object = None
        when_destroyed(self, self._images.clear)

    def surround(self, side: int, x: int, y: int, width: int, counters: int, board: int) -> None:
        """`x` and `width` are those of the inside, and `y` is the top of the frame itself."""
        if not side:
            self.place_forget()
            return
        boxes, pieces = frame_boxes(side, width, counters, board), self._skin.sprites("frame", side)
        right, bottom = boxes[PIECES[-1]][2:]
        self.place(x=x - side, y=y, width=right, height=bottom)
        if self._drawn == (boxes, pieces):
            return
        self._drawn = (boxes, pieces)
        self.delete("all")
        self._images.clear()
        for piece, box in boxes.items():
            if piece in INSIDE:
                self.create_rectangle(box, fill="#" + pieces[piece].rgb.hex(), width=0)
            else:
                # Tk repeats a piece that it copies into a larger area.
                one, row = photo(self, pieces[piece]), PhotoImage(master=self)
                self.tk.call(row, "copy", one, "-to", 0, 0, box[2] - box[0], box[3] - box[1])
                self.create_image(box[:2], image=row, anchor="nw")
                self._images.append(row)
