"""Timing a new process up to its first painted window."""

import os
import subprocess
import sys
import time
from pathlib import Path

LAUNCHER = Path(__file__).parents[2] / "minesweeper.pyw"
# In place of the main loop: paint, make a round trip to the X server, and say so.
_UNTIL_PAINTED = """
import os, sys, tkinter
def mainloop(root):
    root.update()
    root.winfo_pointerxy()
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)
tkinter.Tk.mainloop = mainloop
"""
EMPTY_WINDOW = "tkinter.Tk().mainloop()"
GAME = f"""
__file__ = sys.argv[0] = {str(LAUNCHER)!r}
exec(compile(open(__file__).read(), __file__, "exec"))
"""


def launch(script, **variables):
    """The milliseconds until the window is painted, and the most megabytes used. Linux only."""
    command = [sys.executable, "-c", _UNTIL_PAINTED + script]
    # A player has bytecode from the second launch on, whatever is set for the developer.
    variables = os.environ | variables | {"PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as process:
        kilobytes = int(process.stdout.readline())
        return 1000 * (time.perf_counter() - start), kilobytes / 1024


def megabytes(which="VmRSS"):
    """What this process uses now, or with "VmHWM" the most that it has."""
    return int(Path("/proc/self/status").read_text().split(f"{which}:")[1].split()[0]) / 1024
