"""Joins the windows to the system that they are on. `sweeper.platforms` knows the differences."""

import tkinter as tk

from sweeper.platforms.aqua import Aqua
from sweeper.platforms.win32 import Win32
from sweeper.platforms.windowing import Key, System
from sweeper.platforms.x11 import X11

__all__ = ["Key", "System", "patch_level", "system_of"]


def system_of(root: tk.Tk) -> System:
    systems = {system.windowing: system for system in (X11, Win32, Aqua)}
    return systems[str(root.tk.call("tk", "windowingsystem"))](tk.TkVersion)


def patch_level(root: tk.Tk) -> str:
    """Tk's full version, such as `8.6.13`."""
    return str(root.getvar("tk_patchLevel"))
