"""Keys that people expect of a dialog, and that ttk's widgets lack."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from sweeper.ui.kit.system import system_of


def mend_keys(root: tk.Tk) -> None:
    for key, step in (("<Left>", -1), ("<Up>", -1), ("<Right>", 1), ("<Down>", 1)):
        root.bind_class("TRadiobutton", key, partial(_choose_neighbour, step))
    system_of(root).mend_text_keys(root.tk.call)


def _choose_neighbour(step: int, event: "tk.Event[tk.Misc]") -> None:
    button = event.widget
    if isinstance(button, ttk.Radiobutton):
        group = [
            other
            for other in button.master.winfo_children()
            if isinstance(other, ttk.Radiobutton)
            and (other is button or other.instate(["!disabled"]))
        ]
        neighbour = group[(group.index(button) + step) % len(group)]
        neighbour.focus_set()
        neighbour.invoke()
