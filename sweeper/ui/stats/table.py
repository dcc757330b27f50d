"""A table of stored games."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from tkinter import ttk
from typing import Any, Literal

from sweeper.skins.palette import mix
from sweeper.storage.history.rows import Stored
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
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
        self._games: Sequence[Stored] = ()
        self._sorted_by = ""
        self.spare: Sequence[str] = ()
        """The keys of the columns that are left out, in this order, if there is no room."""
        # Tk also sends this event in the middle of `fill`, when the columns are half made.
        refit = Timer(self, self._fit)
        self.bind("<Configure>", lambda _event: refit.when_idle())
        palette = theme.palette
        # Of two tags that give a background, the one that was configured first holds.
        self.tag_configure("latest", background=mix(palette.panel, palette.good, 0.2))
        self.tag_configure("latest", font=theme.bold)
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

    @property
    def chosen_game(self) -> Stored | None:
        return next((game for game in self._games if game.id == self.chosen), None)

    def choose(self, game_id: int) -> None:
        self._select([str(game_id)])

    def on_delete(self, delete: Callable[[], object]) -> None:
        for key in ("<Delete>", "<BackSpace>"):
            self.bind(key, lambda _event: delete())

    def fill(
        self,
        columns: Sequence[Column],
        games: Sequence[Stored],
        emphasis: Callable[[Stored], str],
        sort: Callable[[Column], object],
        order: tuple[str, bool],
    ) -> None:
        """`order` is the key of the column that the games are sorted by, and whether it descends.

        The chosen game stays chosen if it is still there, and otherwise its place does.
        """
        before = self.selection()
        place = self.index(before[0]) if before else 0
        self.delete(*self.get_children())
        # A text that starts at the left would touch a number that ends at the right before it.
        gaps = ["", *("\u2003" * (a.numeric and not b.numeric) for a, b in pairwise(columns))]
        parts = list(zip(gaps, columns, strict=True))
        lines = [[gap + column.write(game) for gap, column in parts] for game in games]
        self._columns, self._games = columns, games
        self._sorted_by = order[0]
        self["displaycolumns"] = "#all"
        self["columns"] = [column.key for column in columns]
        theme = self._theme
        for index, (gap, column) in enumerate(parts):
            # Measuring is slow, and the longest text is as good as the widest.
            longest = max((line[index] for line in lines), key=len, default="")
            name = f"{column.name} {arrow(order[1])}" if column.key == order[0] else column.name
            widths = (theme.measure(longest, theme.bold), theme.measure(name, theme.small))
            width = max(*widths, column.least_width) + theme.px(18)
            anchor: Literal["e", "w"] = "e" if column.numeric else "w"
            command = partial(sort, column) if column.sortable else ""
            self.heading(column.key, text=gap + name, anchor=anchor, command=command)
            self.column(column.key, minwidth=width, anchor=anchor, stretch=column.key != "place")
        for index, (game, line) in enumerate(zip(games, lines, strict=True)):
            tags = [emphasis(game), "odd" if index % 2 else ""]
            self.insert("", "end", game.id, values=line, tags=[tag for tag in tags if tag])
        self._fit()
        rows = self.get_children()
        kept = before and self.exists(before[0])
        self._select(before if kept else rows[place : place + 1] or rows[-1:])

    def _fit(self) -> None:
        widths = {each.key: int(self.column(each.key, "minwidth")) for each in self._columns}
        room = self.winfo_width() - self._theme.px(4)
        for key in self.spare:
            if sum(widths.values()) > room and key != self._sorted_by:
                widths.pop(key, None)
        # Tk would leave a column as wide as it once stretched it.
        stretching = [key for key in widths if self.column(key, "stretch")]
        for left, key in zip(range(len(stretching), 0, -1), stretching, strict=True):
            widths[key] += max(room - sum(widths.values()), 0) // left
        for key, width in widths.items():
            self.column(key, width=width)
        if widths and tuple(widths) != self["displaycolumns"]:
            self["displaycolumns"] = list(widths)

    def forget_choice(self) -> None:
        self.selection_set(())

    def meaning_at(self, x: int, y: int) -> str:
        if self.identify_region(x, y) != "heading" or not (place := self.identify_column(x)):
            return ""
        key = self.column(place, "id") if self._columns else ""
        return next((column.meaning for column in self._columns if column.key == key), "")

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


class AutoScrollbar(ttk.Scrollbar):
    """It leaves its place in a grid while there is nothing to scroll."""

    def __init__(
        self, parent: tk.Misc, view: Callable[..., Any], way: Literal["horizontal", "vertical"]
    ) -> None:
        super().__init__(parent, command=view, orient=way)

    def follow(self, first: float, last: float) -> None:
        self.set(first, last)
        (self.grid if float(last) - float(first) < 1 else self.grid_remove)()


def arrow(descending: bool) -> str:
    return "▼" if descending else "▲"
