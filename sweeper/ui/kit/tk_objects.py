"""Tk's variables and pictures, made safe to be freed on any thread.

The garbage collector runs on whichever thread is busy. tkinter's own classes call Tk from there,
and wait for the Tk thread, which freezes the window if that is waiting for the other thread.
"""

import threading
import tkinter as tk
from collections.abc import Callable

_left_over: list[Callable[[], None]] = []


def free_left_over() -> None:
    """Call on the Tk thread, to free what other threads have let go of."""
    while _left_over:
        _left_over.pop()()


class _FreedOnTkThread:
    def __del__(self) -> None:
        free = super().__del__  # type: ignore[misc]
        if threading.get_ident() == threading.main_thread().ident:
            free()
        else:
            _left_over.append(free)


class PhotoImage(_FreedOnTkThread, tk.PhotoImage):
    pass


class BooleanVar(_FreedOnTkThread, tk.BooleanVar):
    pass


class IntVar(_FreedOnTkThread, tk.IntVar):
    pass


class StringVar(_FreedOnTkThread, tk.StringVar):
    pass
