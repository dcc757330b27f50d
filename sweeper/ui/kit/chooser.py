"""Two ways to choose one of several values: a drop-down list, and a row of chips."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Generic, TypeVar

from sweeper.ui.kit.theme import Theme

Choice = TypeVar("Choice")


class Chooser(ttk.Combobox, Generic[Choice]):
    """A drop-down list of values that are not their own names."""

    def __init__(self, parent: tk.Misc, chosen: Callable[[Choice], object], width: int) -> None:
        super().__init__(parent, state="readonly", width=width, height=16)
        self._choices: Sequence[Choice] = ()

        def selected(_event: object) -> None:
            self.selection_clear()
            chosen(self._choices[self.current()])

        self.bind("<<ComboboxSelected>>", selected)

    def offer(self, choices: Sequence[Choice], name: Callable[[Choice], str], now: Choice) -> None:
        self._choices = choices
        self["values"] = [name(choice) for choice in choices]
        if now in choices:
            self.current(choices.index(now))


def chips(
    theme: Theme,
    parent: tk.Misc,
    names: Mapping[Choice, str],
    now: Choice,
    choose: Callable[[Choice], object],
) -> ttk.Frame:
    """A row for the caller to place."""
    row = ttk.Frame(parent)
    mark_chip(row, now)
    for value, text in names.items():
        chip = ttk.Radiobutton(row, text=text, value=str(value), style="Chip.TRadiobutton")
        chip["variable"], chip["command"] = f"chips{row}", partial(choose, value)
        chip.pack(side="left", padx=(theme.px(2), 0))
    return row


def mark_chip(row: ttk.Frame, value: object) -> None:
    row.setvar(f"chips{row}", str(value))


def chip_height(row: ttk.Frame) -> int:
    """The row itself does not know its height until Tk has laid it out."""
    return row.winfo_children()[0].winfo_reqheight()
