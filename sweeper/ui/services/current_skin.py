"""The skin that is being worn, kept up to date while someone edits its files."""

import tkinter as tk
from collections.abc import Callable
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import Group, Sprites, load_sprites, resized, stamp
from sweeper.ui.kit.timers import Timer

_LOOK_EVERY_MS = 1000
_KEPT_SIZES = 8


class Wardrobe:
    def __init__(
        self,
        root: tk.Tk,
        home: Path,
        changed: Callable[[], object],
        notify: Callable[[str], object],
    ) -> None:
        self._home = home
        self._changed = changed
        self._notify = notify
        self._sprites: dict[tuple[Group, int], Sprites] = {}
        self._stamp: object = None
        self._complaint = ""
        self._complained = False
        self._timer = Timer(root, self._look_for_edits)

    def start_with(self, skin: str) -> None:
        try:
            self._load(skin)
        except SweeperError as error:
            self._load(DEFAULT_SKIN)
            self._notify(_("The default skin is in use. {cause}", cause=explain(error)))
        self._timer.start(_LOOK_EVERY_MS)

    def wear(self, skin: str) -> None:
        self._load(skin)
        self._complaint = ""
        if self._complained:
            self._complained = False
            self._notify("")
        self._changed()

    def sprites(self, group: Group, size: int) -> Sprites:
        sprites = self._sprites.pop((group, size), None)
        if sprites is None:
            try:
                sprites = load_sprites(self.skin, self._home, group, size)
            except SweeperError:
                sprites = self._last_good(group, size)
        self._sprites[group, size] = sprites
        if len(self._sprites) > _KEPT_SIZES:
            del self._sprites[next(iter(self._sprites))]
        return sprites

    def _last_good(self, group: Group, size: int) -> Sprites:
        """While a file is broken, a new size is made from the largest that is at hand."""
        if sizes := [kept for name, kept in self._sprites if name == group]:
            return resized(self._sprites[group, max(sizes)], size)
        return load_sprites(DEFAULT_SKIN, self._home, group, size)

    def _load(self, skin: str) -> None:
        """Opening any pictures of a skin checks all of it, so a broken one changes nothing."""
        before = stamp(skin, self._home)
        probe = load_sprites(skin, self._home, "faces", 8)
        self.skin = skin
        self.palette = probe.palette
        self._stamp = before
        self._sprites.clear()

    def _look_for_edits(self) -> None:
        self._timer.start(_LOOK_EVERY_MS)
        now = stamp(self.skin, self._home)
        if now == self._stamp:
            # A file that is half written is whole a moment later. Only a lasting fault is told.
            if self._complaint:
                self._notify(self._complaint)
                self._complaint, self._complained = "", True
            return
        self._stamp = now
        try:
            self.wear(self.skin)
        except SweeperError as error:
            self._complaint = _(
                "The skin keeps its last good pictures. {cause}", cause=explain(error)
            )
