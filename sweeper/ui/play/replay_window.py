"""What the replay windows of both games share."""

import tkinter as tk
from typing import Self

from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.system import Key
from sweeper.ui.kit.theme import Theme
from sweeper.ui.play.playback import Playback, PlaybackBar
from sweeper.ui.play.zoom import Zoomable, zoom_by_key


class ReplayWindow(Dialog):
    """A subclass's `build` makes the `view` and calls `add_bar`."""

    stretches = True
    padding = 0
    view: Zoomable

    def __init__(self, theme: Theme, duration: int) -> None:
        super().__init__(theme)
        self.playback = Playback(self, duration, self.show_time)
        self.bind("<KeyPress>", self._key_pressed)

    def show_time(self, ms: int) -> None:
        raise NotImplementedError

    def step(self, direction: int) -> None:
        """Go one move back (-1) or on (1), and then call `playback.rest_at`."""
        raise NotImplementedError

    def other_key(self, key: Key) -> None:
        """Handle a key that neither zooms nor controls the playback."""

    def add_bar(self, parent: tk.Misc) -> PlaybackBar:
        self.bar = PlaybackBar(parent, self.theme, self.playback, self.step)
        self.first_focus = self.bar.track
        return self.bar

    def play(self) -> Self:
        self.present()
        self.playback.play()
        return self

    def accept(self) -> None:
        self.playback.toggle()

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key = self.theme.key_of(event)
        if not (zoom_by_key(self.view, key.shortcut) or self.bar.key(key, event.widget)):
            self.other_key(key)
