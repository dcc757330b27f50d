"""Every level with its best result, as a list to choose from."""

import tkinter as tk
from collections.abc import Callable, Mapping
from tkinter import ttk

from sweeper.engines import category_from_key
from sweeper.game import Category
from sweeper.i18n import _
from sweeper.text.names import category_name, value_text
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
from sweeper.ui.stats.table import AutoScrollbar


class LevelList(ttk.Frame):
    def __init__(self, theme: Theme, parent: tk.Misc, chosen: Callable[[Category], object]) -> None:
        super().__init__(parent)
        self._chosen = chosen
        self._bests: Mapping[Category, int | None] = {}
        self._now: Category | None = None
        self.tree = tree = ttk.Treeview(self, columns=("level", "best"), show="headings", height=1)
        tree.configure(selectmode="browse")
        tree.heading("level", text=_("Level or mode"), anchor="w")
        tree.heading("best", text=_("Best"), anchor="e")
        widest = category_name(category_from_key("mines 16x16/40 no-guess"))
        tree.column("level", width=theme.measure(widest) + theme.px(12))
        time_width = theme.measure(value_text("time", 1000_000)) + theme.px(10)
        tree.column("best", width=time_width, anchor="e", stretch=False)
        tree.tag_configure("faint", foreground=theme.palette.muted)
        bar = AutoScrollbar(self, tree.yview, "vertical")
        tree.configure(yscrollcommand=bar.follow)
        tree.grid(row=0, column=0, sticky="nsew")
        bar.grid(row=0, column=1, sticky="ns")
        # The list keeps its width when the bar comes and goes.
        self.configure(width=tree.winfo_reqwidth() + bar.winfo_reqwidth())
        self.grid_propagate(False)
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        tree.bind("<<TreeviewSelect>>", self._selected)
        self._scroll = Timer(self, self._scroll_to_choice)
        tree.bind("<Map>", lambda _event: self._scroll.when_idle())

    def show(self, bests: Mapping[Category, int | None], now: Category) -> None:
        tree = self.tree
        if bests != self._bests:
            self._bests = bests
            tree.delete(*tree.get_children())
            for category, best in bests.items():
                line = (category_name(category), value_text(category.ranked_by, best))
                tree.insert("", "end", category.key, values=line, tags="faint" * (best is None))
        self._now = now
        tree.selection_set([now.key])
        tree.focus(now.key)
        self._scroll.when_idle()

    def _scroll_to_choice(self) -> None:
        # Until the list has been given its height, every row but the first is out of view.
        if self._now and self.tree.winfo_ismapped():
            self.tree.see(self._now.key)

    def _selected(self, _event: object) -> None:
        for category in map(category_from_key, self.tree.selection()):
            if category != self._now:
                self._now = category
                self._chosen(category)
