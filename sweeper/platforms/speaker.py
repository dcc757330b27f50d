"""Playing a WAV file with what each system has."""

# mypy knows only those parts of the library that exist on the system where it runs.
# mypy: disable-error-code="attr-defined"

import ctypes
import subprocess
import sys
import time
from pathlib import Path
from threading import Event

_PLAYERS = {"darwin": [["afplay"]]}
_LINUX_PLAYERS = [["pw-play", "--latency=30ms"], ["paplay", "--latency-msec=30"], ["aplay", "-q"]]
_POLL_SECONDS = 0.005
# A player that takes this much longer than its sound is waiting for a server that hangs.
_PATIENCE_SECONDS = 3


class Speaker:
    def __init__(self) -> None:
        self._players = list(_PLAYERS.get(sys.platform, _LINUX_PLAYERS))

    def play(self, path: Path, seconds: float, stop: Event) -> bool:
        """Wait until the sound has ended, or is stopped. Returns False if nothing can play it."""
        if sys.platform == "win32":
            return _play_on_windows(path, seconds, stop)
        for player in self._players:
            if _run([*player, str(path)], seconds + _PATIENCE_SECONDS, stop):
                if not stop.is_set():
                    # One that is installed may lack its server, so the one that works goes first.
                    self._players = [player, *(p for p in self._players if p != player)]
                return True
        return False


def _run(command: list[str], seconds: float, stop: Event) -> bool:
    nowhere, deadline = subprocess.DEVNULL, time.monotonic() + seconds
    try:
        process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    except OSError:
        return False
    with process:
        while process.poll() is None and time.monotonic() < deadline and not stop.is_set():
            stop.wait(_POLL_SECONDS)
        process.kill()
    return stop.is_set() or process.returncode == 0


def _play_on_windows(path: Path, seconds: float, stop: Event) -> bool:
    import winsound

    # A sound that plays in the background reports no failure, so the devices are counted first.
    if not ctypes.windll.winmm.waveOutGetNumDevs():
        return False
    try:
        flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
        winsound.PlaySound(str(path), flags)
    except RuntimeError:
        return False
    stop.wait(seconds)
    return True
