"""The gallery and the editor both show a small board, and a grid of things to choose from."""

import tkinter as tk
from tkinter import ttk

from PIL import Image

from sweeper.skins.preview import scene_size
from sweeper.skins.sprites import Bitmap, as_bitmap
from sweeper.ui.kit import Theme, Timer, Worker, on_wheel, photo, rounded_box, sizing

_LARGEST_CELL, _SMALLEST_CELL = 36, 16
_AROUND_SCENE = 170


class SceneView(tk.Canvas):
    def __init__(self, theme: Theme, parent: tk.Misc) -> None:
        """It takes the largest cell that leaves room for the rest of its window."""
        room = sizing.room(theme, parent)[1] - theme.px(_AROUND_SCENE)
        cells = range(theme.px(_LARGEST_CELL), _SMALLEST_CELL, -1)
        self.cell = next((cell for cell in cells if scene_size(cell)[1] <= room), _SMALLEST_CELL)
        self.is_tight = self.cell < cells.start
        width, height = scene_size(self.cell)
        super().__init__(parent, width=width, height=height, highlightthickness=0)
        self.configure(background=theme.palette.panel)

    def show(self, scene: Image.Image) -> None:
        self._photo = photo(self, as_bitmap(scene))
        self.delete("all")
        self.create_image(0, 0, image=self._photo, anchor="nw")


class Grid(tk.Canvas):
    """Places of one size scroll, and are chosen by a click or the keys. A subclass draws them."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, step: tuple[int, int], gap: int, view: tuple[int, int]
    ) -> None:
        """A place has the size `step`, with its `gap` all round. Whole columns fill the `view`."""
        self._step, self._gap = step, gap
        self._columns, self._height = max(view[0] // step[0], 1), max(view[1], step[1])
        super().__init__(parent, width=self._columns * step[0], height=self._height, takefocus=1)
        self.bar = ttk.Scrollbar(parent, command=self.scroll, takefocus=False)
        self.configure(yscrollincrement=1, yscrollcommand=self.bar.set, highlightthickness=0)
        self._worker, self._photos = Worker(self), list[tk.PhotoImage]()
        self.theme, self.cursor, self.count = theme, 0, 0
        self.redraw = Timer(self, self.draw).when_idle
        for sequence in ("<Configure>", "<FocusIn>", "<FocusOut>"):
            self.bind(sequence, lambda _event: self.redraw())
        self.bind("<Destroy>", lambda _event: self._photos.clear(), add=True)
        self.bind("<Button-1>", self._clicked)
        self.bind("<KeyPress>", self._key_pressed)
        on_wheel(theme, self, lambda _x, y, _event: self.scroll("scroll", round(y), "units"))

    def draw(self) -> None:
        self.delete("all")
        self._photos.clear()
        for index in self.in_view():
            self.draw_place(index)
        if self.count and str(self.tk.call("focus")) == str(self):
            (left, top, right, bottom), out = self.box(self.cursor), self._gap * 2 // 3
            ring, ink = (left - out, top - out, right + out, bottom + out), self.theme.palette.text
            rounded_box(self, ring, 3.5 * out, fill="", outline=ink, width=self.theme.px(1))

    def draw_place(self, index: int) -> None:
        raise NotImplementedError

    def draw_bitmap(self, middle: tuple[int, int], bitmap: Bitmap) -> None:
        self._photos.append(photo(self, bitmap))
        self.create_image(middle, image=self._photos[-1])

    def pick(self, index: int) -> None:
        """A place was clicked, or the space bar was pressed on it."""
        raise NotImplementedError

    def go_to(self, index: int) -> None:
        """Move the cursor, and scroll just far enough to show it."""
        self.cursor, down = index, self._step[1]
        top = index // self._columns * down
        self.scroll("moveto", min(max(self._top, top + down - self._height), top) / self._length)

    def set_count(self, count: int) -> None:
        self.count = count
        self.configure(scrollregion=(0, 0, 0, self._length))
        self.redraw()

    def scroll(self, *how: object) -> None:
        self.yview(*how)
        self.redraw()

    def box(self, index: int) -> tuple[int, int, int, int]:
        (row, column), (across, down), gap = divmod(index, self._columns), self._step, self._gap
        left, top = column * across, row * down
        return left + gap, top + gap, left + across - gap, top + down - gap

    def in_view(self) -> range:
        first, last = (y // self._step[1] for y in (self._top, self._top + self._height))
        return range(max(first, 0) * self._columns, min((last + 1) * self._columns, self.count))

    @property
    def _length(self) -> int:
        return max(-(-self.count // self._columns) * self._step[1], self._height)

    @property
    def _top(self) -> int:
        return int(float(self.tk.call(self, "canvasy", 0)))

    def _clicked(self, event: "tk.Event[tk.Misc]") -> None:
        column = min(event.x // self._step[0], self._columns - 1)
        index = (self._top + event.y) // self._step[1] * self._columns + column
        if 0 <= index < self.count:
            self.focus_set()
            self.pick(index)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key, row, count = self.theme.key_of(event).name, self._columns, self.count
        steps = {"Left": -1, "Right": 1, "Up": -row, "Down": row, "Home": -count, "End": count}
        steps |= {"Prior": -2 * row, "Next": 2 * row}
        if count and key == "space":
            self.pick(self.cursor)
        elif count and key in steps:
            self.go_to(min(max(self.cursor + steps[key], 0), count - 1))
