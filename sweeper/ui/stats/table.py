"""A table of stored games, and the notice that stands in for one that is empty."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Literal

from sweeper.skins.palette import mix
from sweeper.storage.rows import Stored
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.widgets import Tooltip
from sweeper.ui.stats.columns import Column


class GameTable(ttk.Treeview):
    """Its rows are named by the ids of their games."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, activate: Callable[[int], object], rows: int
    ) -> None:
        super().__init__(parent, show="headings", selectmode="browse", height=rows)
        self._theme = theme
        self._activate = activate
        self._columns: Sequence[Column] = ()
        palette = theme.palette
        self.tag_configure("odd", background=mix(palette.panel, palette.text, 0.035))
        self.tag_configure("faint", foreground=palette.muted)
        self.tag_configure("strong", font=theme.bold)
        self.bind("<Double-Button-1>", self._double_click)
        for key in ("<Return>", "<KP_Enter>"):
            self.bind(key, self._return)
        self.bind("<Home>", lambda _event: self._select(self.get_children()[:1]))
        self.bind("<End>", lambda _event: self._select(self.get_children()[-1:]))
        Tooltip(theme, self, self.meaning_at)

    @property
    def chosen(self) -> int | None:
        return next(map(int, self.selection()), None)

    def fill(
        self,
        columns: Sequence[Column],
        games: Sequence[Stored],
        emphasis: Callable[[Stored], str],
        sort: Callable[[Column], object] | None = None,
    ) -> None:
        """Keeps the chosen game if it is still there, and otherwise its place."""
        before = self.selection()
        place = self.index(before[0]) if before else 0
        self.delete(*self.get_children())
        lines = [[column.write(game) for column in columns] for game in games]
        self._columns = columns
        self["columns"] = [column.key for column in columns]
        theme = self._theme
        for index, column in enumerate(columns):
            # Measuring is slow, and the longest text is as good as the widest.
            longest = max((line[index] for line in lines), key=len, default="")
            widths = (theme.measure(longest, theme.bold), theme.measure(column.name, theme.small))
            width = max(widths) + theme.px(18)
            anchor: Literal["e", "w"] = "e" if column.numeric else "w"
            command = partial(sort, column) if sort else ""
            self.heading(column.key, text=column.name, anchor=anchor, command=command)
            self.column(column.key, width=width, minwidth=width, anchor=anchor)
        for index, (game, line) in enumerate(zip(games, lines, strict=True)):
            tags = [emphasis(game), "odd" if index % 2 else ""]
            self.insert("", "end", game.id, values=line, tags=[tag for tag in tags if tag])
        rows = self.get_children()
        kept = before and self.exists(before[0])
        self._select(before if kept else rows[place : place + 1] or rows[-1:])

    def forget_choice(self) -> None:
        self.selection_set(())

    def meaning_at(self, x: int, y: int) -> str:
        if self.identify_region(x, y) != "heading" or not (place := self.identify_column(x)):
            return ""
        return self._columns[int(place[1:]) - 1].meaning if self._columns else ""

    def _select(self, rows: Sequence[str]) -> None:
        for row in rows:
            self.selection_set(row)
            self.focus(row)
            self.see(row)

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.identify_region(event.x, event.y) == "cell":
            self._activate(int(self.identify_row(event.y)))

    def _return(self, _event: object) -> str:
        if self.chosen is not None:
            self._activate(self.chosen)
        return "break"


class Notice(ttk.Frame):
    """A heading and a sentence, laid over a widget that has nothing to show."""

    def __init__(self, theme: Theme, parent: tk.Misc) -> None:
        px = theme.px
        super().__init__(parent, style="Card.TFrame", padding=px(10))
        middle = ttk.Frame(self, style="Panel.TFrame")
        middle.place(relx=0.5, rely=0.45, anchor="center")
        self.heading = ttk.Label(middle, style="Panel.Heading.TLabel")
        self.heading.pack()
        self.text = ttk.Label(middle, style="Panel.Muted.TLabel", justify="center")
        self.text["wraplength"] = px(380)
        self.text.pack(pady=(px(6), 0))

    def cover(self, widget: tk.Widget, words: tuple[str, str] | None) -> None:
        """Without words, uncover it."""
        if words is None:
            self.place_forget()
            return
        self.heading["text"], self.text["text"] = words
        self.place(in_=widget, relwidth=1, relheight=1, bordermode="outside")
        self.lift()
