"""Plays the sounds of both games: one at a time, off the Tk thread, and never from a queue."""

import contextlib
import tkinter as tk
from collections.abc import Collection
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines import Cell, SweepListener
from sweeper.platforms import host
from sweeper.skins.find import bundled_path
from sweeper.skins.sounds import sound_seconds
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Timer, Worker, when_destroyed
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices

if TYPE_CHECKING:
    from sweeper.blocks import Clear

# A sound cuts short the one that is playing, unless that is more important. The others have 0.
_IMPORTANCE = {"rows": 1, "loss": 2, "win": 2, "record": 3}
# Sounds are stopped and started after a click is painted, since that work would slow the paint.
_AFTER_PAINT_MS = 4
_MAX_CHORD_CELLS = 8


class Sound(SweepListener):
    """A session subscribes this to its game, of either engine."""

    def __init__(
        self, root: tk.Tk, settings: Settings, skin: CurrentSkin, notices: Notices
    ) -> None:
        self._settings, self._skin, self._notices = settings, skin, notices
        self.worker = Worker(root, notices.refused)
        self._name = ""
        """This sound is playing, or is about to."""
        self._is_sample = False
        self._stop = Event()
        self._start = Timer(root, self._hand_over)
        when_destroyed(root, lambda: self._stop.set())

    def toggle(self) -> None:
        """Switching it on plays a sample. Only that one says so if nothing can be heard."""
        self._settings.sound = self._is_sample = not self._settings.sound
        self._stop.set()
        self._start.cancel()
        self._name = ""
        self.play("opening")

    def play(self, name: str) -> None:
        if self._settings.sound and _IMPORTANCE.get(name, 0) >= _IMPORTANCE.get(self._name, 0):
            self._name = name
            self._start.within(_AFTER_PAINT_MS)

    def _hand_over(self) -> None:
        self._stop.set()
        self._stop = stop = Event()

        def ended(heard: bool) -> None:
            if not (stop.is_set() or self._start.pending):
                if self._is_sample and not heard:
                    text = _("This computer cannot play sound. The game stays silent.")
                    if players := ", ".join(sorted(player[0] for player in host.sound_players)):
                        text += " " + _("It needs one of these: {programs}", programs=players)
                    self._notices.announce(text, "warning")
                self._name, self._is_sample = "", False

        own = self._skin.scaled.sounds().get(f"{self._name}.wav")
        self.worker.submit(partial(_play, self._name, own, stop), ended)

    # What the engines tell

    def swept(self, cells: Collection[Cell]) -> None:
        self.play("opening" if len(cells) > _MAX_CHORD_CELLS else "open")

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        self.play("flag")

    def shape_moved(self, shape: object) -> None:
        pass

    def shape_locked(self, shape: object, clear: "Clear") -> None:
        self.play("rows" if clear.rows else "lock")

    def failed(self, exploded: Collection[Cell] = ()) -> None:
        self.play("loss")

    def finished(self) -> None:
        self.play("win")


def _play(name: str, data: bytes | None, stop: Event) -> bool:
    """The players take only files, and a skin's sound comes as bytes."""
    if stop.is_set():
        return True
    with contextlib.suppress(OSError), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        data = data or (bundled_path("_sounds") / f"{name}.wav").read_bytes()
        path = Path(folder, "sweeper.wav")
        path.write_bytes(data)
        return host.play_sound(path, sound_seconds(data), stop)
    return False
