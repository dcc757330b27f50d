"""Playing a WAV file with what each system has."""

# mypy knows only those parts of the library that exist on the system where it runs.
# mypy: disable-error-code="attr-defined"

import contextlib
import ctypes
import subprocess
import sys
from pathlib import Path
from threading import Event

_PLAYERS = {"darwin": [["afplay"]]}
_LINUX_PLAYERS = [["pw-play", "--latency=30ms"], ["paplay", "--latency-msec=30"], ["aplay", "-q"]]
# A player that takes this much longer than its sound is waiting for a server that hangs.
_PATIENCE_SECONDS = 3


class Speaker:
    def __init__(self) -> None:
        self._players = list(_PLAYERS.get(sys.platform, _LINUX_PLAYERS))
        self._process: subprocess.Popen[bytes] | None = None
        self._stop = Event()

    def stop(self) -> Event:
        """End the sound from any thread. The event that is returned belongs to the next one."""
        self._stop.set()
        self._stop = Event()
        if process := self._process:
            process.kill()
        return self._stop

    def play(self, path: Path, seconds: float, stop: Event) -> bool:
        """Wait until the sound has ended, or is stopped. Returns False if nothing can play it."""
        if sys.platform == "win32":
            return _play_on_windows(path, seconds, stop)
        for player in self._players:
            if self._run([*player, str(path)], seconds + _PATIENCE_SECONDS, stop):
                # One that is installed may lack its server, so the one that works goes first.
                self._players = [player, *(other for other in self._players if other != player)]
                return True
            if stop.is_set():
                return True
        return False

    def _run(self, command: list[str], seconds: float, stop: Event) -> bool:
        # Waiting on a pipe needs no polling, which would take the interpreter from the Tk thread.
        nowhere, pipe = subprocess.DEVNULL, subprocess.PIPE
        try:
            self._process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=pipe)
        except OSError:
            return False
        with self._process as process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=0 if stop.is_set() else seconds)
            process.kill()
        return process.returncode == 0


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
