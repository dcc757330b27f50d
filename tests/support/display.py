"""A private X display, so that window tests neither need a desktop nor disturb one."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile


class NoDisplayError(Exception):
    """No virtual display could be started; the message says what to install."""


def needs_xvfb():
    return sys.platform not in ("win32", "darwin")


@contextlib.contextmanager
def virtual_display(size="1920x1200"):
    """Point DISPLAY at a new 24-bit Xvfb for the block. Windows and macOS use their own screen."""
    if not needs_xvfb():
        yield
        return
    before = os.environ.get("DISPLAY")
    with xvfb(size) as display:
        os.environ["DISPLAY"] = display
        try:
            yield
        finally:
            if before is None:
                os.environ.pop("DISPLAY", None)
            else:
                os.environ["DISPLAY"] = before


@contextlib.contextmanager
def xvfb(size):
    """Run an X server for the block, and give its name."""
    program = shutil.which("Xvfb")
    if program is None:
        raise NoDisplayError(
            "Xvfb is missing: install the package xvfb (Debian, Ubuntu), "
            "xorg-x11-server-Xvfb (Fedora) or xorg-server-xvfb (Arch)"
        )
    # -displayfd: the server picks a free number and prints it once it takes clients.
    # -noreset: otherwise it restarts when its last window closes, and may refuse the next one.
    command = [program, "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    command += ["-screen", "0", f"{size}x24"]
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            number = server.stdout.readline().strip()
            if not number:
                server.wait()
                log.seek(0)
                raise NoDisplayError(f"Xvfb did not start: {log.read().strip()}")
            _move_pointer_away(f":{number}")
            yield f":{number}"
        finally:
            server.terminate()


def _move_pointer_away(display):
    """It starts in the middle, where it would highlight a cell and give its window the focus.

    Tk 8.6 can then crash when a second Tk application in the process takes that focus.
    """
    warp = "update; event generate {} <Motion> -warp 1 -x 9999 -y 9999; update; winfo pointerxy ."
    script = f"import tkinter; tkinter.Tk({display!r}).eval({warp!r})"
    subprocess.run([sys.executable, "-c", script], check=True)
