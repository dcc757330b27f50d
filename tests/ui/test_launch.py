import subprocess
import sys
from pathlib import Path

COSTLY = {"PIL", "sqlite3"}
COSTLY |= {"sweeper.blocks.game", "sweeper.formats", "sweeper.mines.solver", "sweeper.mines.coach"}
SCRIPT = """
import os, sys, tkinter
def mainloop(root):
    root.update_idletasks()
    print(*sys.modules, flush=True)
    os._exit(0)
tkinter.Tk.mainloop = mainloop
from sweeper.cli.main import main
main([])
"""


def test_a_launch_loads_nothing_costly_before_its_first_paint(display, app, monkeypatch):
    """The window of `app` has left the scaled pictures in the cache, as an earlier launch does."""
    monkeypatch.delenv("XDG_CURRENT_DESKTOP", raising=False)
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, cwd=root)
    loaded = set(run.stdout.split())
    assert ("sweeper.ui.main_window" in loaded, loaded & COSTLY) == (True, set()), run.stderr
