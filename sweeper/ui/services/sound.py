"""Plays the sounds of both games: one at a time, off the Tk thread, and never from a queue."""

import tempfile
import tkinter as tk
from functools import partial
from pathlib import Path
from threading import Event

from sweeper.files import read_bytes
from sweeper.i18n import _
from sweeper.platforms.speaker import Speaker
from sweeper.skins.find import bundled_path
from sweeper.skins.sounds import sound_seconds
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Timer, Worker, when_destroyed
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices

# A sound cuts short the one that is playing, unless that is more important. The others have 0.
_IMPORTANCE = {"rows": 1, "loss": 2, "win": 2, "record": 3}
# A sound starts after the paint of its click, with which it would otherwise compete.
_AFTER_PAINT_MS = 4
_MAX_BYTES = 1 << 20


class Sound:
    def __init__(
        self, root: tk.Tk, settings: Settings, skin: CurrentSkin, notices: Notices
    ) -> None:
        self._settings, self._skin, self._notices = settings, skin, notices
        self._speaker, self.worker = Speaker(), Worker(root, notices.refused)
        self._name = ""
        """The sound that is playing or is about to."""
        self._is_sample = False
        self._start = Timer(root, self._hand_over)
        when_destroyed(root, self._speaker.stop)

    def toggle(self) -> None:
        """Switching it on plays a sample. Only that one says so if nothing can be heard."""
        self._settings.sound = self._is_sample = not self._settings.sound
        self._speaker.stop()
        self._name = ""
        self.play("opening")

    def play(self, name: str) -> None:
        if self._settings.sound and _IMPORTANCE.get(name, 0) >= _IMPORTANCE.get(self._name, 0):
            self._name = name
            self._start.within(_AFTER_PAINT_MS)

    def _hand_over(self) -> None:
        name, stop = self._name, self._speaker.stop()

        def ended(heard: bool) -> None:
            if stop.is_set():
                return
            if not self._start.pending:
                self._name = ""
            if self._is_sample and not heard:
                self._notices.warn(_("This computer cannot play sound. The game stays silent."))
            self._is_sample = False

        if name:
            self.worker.submit(
                partial(self._play, name, self._skin.sounds().get(name), stop), ended
            )

    def _play(self, name: str, data: bytes | None, stop: Event) -> bool:
        """The players take only files, and a skin's sound comes as bytes."""
        if stop.is_set():
            return True
        data = data or read_bytes(bundled_path("_sounds") / f"{name}.wav", _MAX_BYTES)
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                path = Path(folder, "sweeper.wav")
                path.write_bytes(data)
                return self._speaker.play(path, sound_seconds(data), stop)
        except OSError:
            return False
