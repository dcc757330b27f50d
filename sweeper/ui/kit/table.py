"""A table of records, whose columns are as wide as their texts."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from tkinter import ttk
from typing import Generic, Literal, NamedTuple, TypeVar

from sweeper.skins.palette import mix
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import Tooltip

Row = TypeVar("Row")
Emphasis = Literal["", "faint", "strong", "latest"]


class Order(NamedTuple):
    key: str
    descending: bool


@dataclass(frozen=True)
class Column(Generic[Row]):
    key: str
    name: str
    write: Callable[[Row], str]
    meaning: str = ""
    anchor: Literal["e", "w"] = "e"
    least_width: int = 0
    """This many pixels are kept for texts that are filled in later."""


class Table(ttk.Treeview, Generic[Row]):
    """The caller places `frame`, and decides its size. What does not fit can be scrolled."""

    def __init__(self, theme: Theme, parent: tk.Misc, activate: Callable[[Row], object]) -> None:
        self.frame = frame = ttk.Frame(parent)
        super().__init__(frame, show="headings", selectmode="browse")
        self._theme, self._activate = theme, activate
        self.order: Order | None = None
        self._columns: Sequence[Column[Row]] = ()
        self._rows: Mapping[str, Row] = {}
        self.grid(sticky="nsew")
        down = ttk.Scrollbar(frame, command=self.yview)
        self.across = ttk.Scrollbar(frame, command=self.xview, orient="horizontal")
        down.grid(row=0, column=1, sticky="ns")
        self.across.grid(row=1, sticky="ew")
        self["yscrollcommand"] = partial(_show_if_needed, down)
        self["xscrollcommand"] = partial(_show_if_needed, self.across)
        frame.grid_propagate(False)
        frame.rowconfigure(0, weight=1)
        frame.columnconfigure(0, weight=1)
        # Tk scrolls by the rows that it last drew, so this waits until it has drawn the new ones.
        self._settle = Timer(self, self._fit)
        for sequence in ("<Configure>", "<Map>"):
            self.bind(sequence, lambda _event: self._settle.when_idle())
        palette = theme.palette
        # Of two tags that give a background, the one that was configured first holds.
        lit = mix(palette.panel, palette.good, 0.2)
        self.tag_configure("latest", background=lit, font=theme.bold)
        self.tag_configure("odd", background=mix(palette.panel, palette.text, 0.035))
        self.tag_configure("faint", foreground=palette.muted)
        self.tag_configure("strong", font=theme.bold)
        self.bind("<Double-Button-1>", self._double_click)
        self.bind("<Home>", lambda _event: self.choose(*self.get_children()[:1]))
        self.bind("<End>", lambda _event: self.choose(*self.get_children()[-1:]))
        self.bind("<Left>", lambda _event: self.xview_scroll(-theme.px(80), "units"))
        self.bind("<Right>", lambda _event: self.xview_scroll(theme.px(80), "units"))
        Tooltip(theme, self, self.meaning_at)

    @property
    def chosen(self) -> Row | None:
        return next((self._rows[name] for name in self.selection()), None)

    def activate(self) -> None:
        if (row := self.chosen) is not None:
            self._activate(row)

    def choose(self, name: str = "") -> None:
        if name in self._rows:
            self.selection_set([name])
            self.focus(name)
            self._settle.when_idle()

    def fill(
        self,
        columns: Sequence[Column[Row]],
        rows: Mapping[str, Row],
        emphasis: Callable[[Row], Emphasis],
        order: Order | None = None,
    ) -> None:
        """Show rows by their names. If the chosen one is gone, the row in its place is chosen."""
        chosen = next(iter(self.selection()), "")
        place = self.index(chosen) if chosen else 0
        self.delete(*self.get_children())
        self._columns, self._rows, self.order = columns, rows, order
        # A text that starts at the left would touch a number that ends at the right before it.
        gaps = ["", *("\u2003" * (a.anchor + b.anchor == "ew") for a, b in pairwise(columns))]
        parts = list(zip(gaps, columns, strict=True))
        lines = [[gap + column.write(row) for gap, column in parts] for row in rows.values()]
        self["columns"] = [column.key for column in columns]
        bold = any(emphasis(row) in ("strong", "latest") for row in rows.values())
        for index, (gap, column) in enumerate(parts):
            name = gap + column.name
            if order and column.key == order.key:
                name += " ▼" if order.descending else " ▲"
            self._head(column, name, [line[index] for line in lines], bold)
        for index, ((name, row), line) in enumerate(zip(rows.items(), lines, strict=True)):
            tags = [tag for tag in (emphasis(row), "odd" * (index % 2)) if tag]
            self.insert("", "end", name, values=line, tags=tags)
        self._settle.when_idle()
        self.choose(*[chosen] if chosen in rows else list(rows)[: place + 1][-1:])

    def sort_by(self, key: str) -> None:
        """A click on the heading of a column calls this."""

    def meaning_at(self, x: int, y: int) -> str:
        if self.identify_region(x, y) != "heading" or not self._columns:
            return ""
        return self._columns[int(self.identify_column(x)[1:] or 0) - 1].meaning

    def _head(self, column: Column[Row], name: str, texts: list[str], bold: bool) -> None:
        theme, sort = self._theme, partial(self.sort_by, column.key)
        self.heading(column.key, text=name, anchor=column.anchor, command=sort)
        # Measuring is slow, and a Chinese character takes more bytes as it takes more room.
        longest = sorted(texts, key=lambda text: len(text.encode()))[-3:]
        widths = [theme.measure(text, theme.bold if bold else theme.body) for text in longest]
        width = max(*widths, theme.measure(name, theme.small), column.least_width)
        self.column(column.key, minwidth=width + theme.px(16), anchor=column.anchor)

    def least_widths(self) -> list[int]:
        return [int(self.column(column.key, "minwidth")) for column in self._columns]

    def _fit(self) -> None:
        """Share out the spare width, and bring the chosen row into view."""
        widths = self.least_widths()
        spare = max(self.winfo_width() - self._theme.px(4) - sum(widths), 0)
        for column, width in zip(self._columns, widths, strict=True):
            self.column(column.key, width=width + spare * width // sum(widths))
        # Until it has drawn the table, Tk takes even the first rows for being out of view.
        rows = self.winfo_height() // int(ttk.Style(self).lookup("Treeview", "rowheight")) - 1
        for name in self.selection():
            if rows > 0 and (self.index(name) >= rows or self.yview()[0]):
                self.see(name)

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.identify_region(event.x, event.y) == "cell":
            self.activate()


def _show_if_needed(bar: ttk.Scrollbar, first: float, last: float) -> None:
    bar.set(first, last)
    (bar.grid if float(last) - float(first) < 1 else bar.grid_remove)()
