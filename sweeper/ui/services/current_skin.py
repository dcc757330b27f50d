"""Holds the skin in use, and keeps it up to date while someone edits its files."""

import contextlib
from functools import partial
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.platforms import host
from sweeper.skins import cache, names, sprites
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import Bitmap, Cover, Group, Sprites, load_sprites, load_well, stamp
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Theme, Timer, Worker
from sweeper.ui.services.notices import Notices

_LOOK_EVERY_MS = 1000
_KEPT_SIZES = 16
_AFTER_LAUNCH_MS = 300
_SYSTEM_KEY = "the system's skin"


class CurrentSkin:
    def __init__(
        self, theme: Theme, home: Path, settings: Settings, notices: Notices, skin: str | None
    ) -> None:
        """`skin` holds for this run, in place of the remembered one."""
        self._theme = theme
        self._home = home
        self._settings = settings
        self._notices = notices
        self._sprites: dict[tuple[Group, int], Sprites] = {}
        self._sounds: dict[str, bytes] | None = None
        self._stamp: object = None
        self._problem = ""
        self._problem_shown = False
        self._timer = Timer(theme.root, self._look_for_edits)
        self._has_asked = False
        self._worker = Worker(theme.root, lambda _error: None)
        self.follows_system = not (skin or settings.skin)
        """If so, the skin is the light or the dark one because the desktop is."""
        try:
            self._use(skin or settings.skin or self._last_system_skin())
        except SweeperError as error:
            self._use(DEFAULT_SKIN)
            notices.warn(_("The default skin is in use. {cause}", cause=explain(error)))
        self._timer.start(_LOOK_EVERY_MS)
        Timer(theme.root, self._catch_up).start(_AFTER_LAUNCH_MS)

    @property
    def has_frame(self) -> bool:
        return names.FRAME in self._extras

    @property
    def has_counter_box(self) -> bool:
        return names.COUNTER in self._extras

    def choose(self, skin: str) -> None:
        """Use a skin and remember it. A broken one raises SweeperError and changes nothing."""
        self._use(skin)
        self._settings.skin = skin
        self.follows_system = False
        self._catch_up()

    def follow_system(self) -> None:
        """Forget the player's choice."""
        self._use(self._system_skin())
        self._settings.skin = ""
        self.follows_system = True

    def cover(self, size: tuple[int, int], cell: int) -> Cover | None:
        """Return the picture for the covered cells, if the skin has one that can be read."""
        if names.BOARD in self._extras:
            with contextlib.suppress(SweeperError):
                return sprites.load_cover(self.name, self._home, size, cell)
        return None

    def well(self, size: tuple[int, int], cell: int, side: int) -> Bitmap:
        """While a file is broken, Blocks has the well of the default skin."""
        with contextlib.suppress(SweeperError):
            return load_well(self.name, self._home, size, cell, side)
        return load_well(DEFAULT_SKIN, self._home, size, cell, side)

    def sounds(self) -> dict[str, bytes]:
        """Return the WAV files of the sounds that the skin replaces."""
        if self._sounds is None:
            self._sounds = {}
            with contextlib.suppress(SweeperError):
                self._sounds = sprites.load_sounds(self.name, self._home)
        return self._sounds

    def sprites(self, group: Group, size: int) -> Sprites:
        found = self._sprites.pop((group, size), None)
        try:
            found = found or load_sprites(self.name, self._home, group, size)
        except SweeperError:
            found = self._last_good(group, size)
        self._sprites[group, size] = found
        if len(self._sprites) > _KEPT_SIZES:
            del self._sprites[next(iter(self._sprites))]
        return found

    def _last_good(self, group: Group, size: int) -> Sprites:
        """While a file is broken, a new size is made from the largest that is at hand."""
        sizes = [kept for name, kept in self._sprites if name == group]
        if sizes and group != "frame":
            overlays = load_sprites(DEFAULT_SKIN, self._home, group, size).overlays
            largest = self._sprites[group, max(sizes)]
            return sprites.resized(largest, size)._replace(overlays=overlays)
        # Classic alone is sure to have a frame and counter boxes.
        spare = "classic" if group in ("frame", "counter") else DEFAULT_SKIN
        return load_sprites(spare, self._home, group, size)

    def _last_system_skin(self) -> str:
        """Asking the desktop can take a process, so a launch starts from the previous answer."""
        entry = cache.fetch(self._home, _SYSTEM_KEY, "")
        return str(entry.facts["skin"]) if entry else self._system_skin()

    def _system_skin(self) -> str:
        self._has_asked = True
        skin = "dark" if host.prefers_dark() else DEFAULT_SKIN
        cache.store(self._home, _SYSTEM_KEY, "", cache.Entry({"skin": skin}, {}))
        return skin

    def _catch_up(self) -> None:
        """Do in the background what a launch or a change of skin need not wait for."""
        if self.follows_system and not self._has_asked:
            self._worker.submit(self._system_skin, self._system_answered)
        elif names.BOARD in self._extras:
            self._worker.submit(partial(sprites.prepare, self.name, self._home))

    def _system_answered(self, skin: str) -> None:
        if self.follows_system and skin != self.name:
            self._use(skin)

    def _use(self, skin: str) -> None:
        before = stamp(skin, self._home)
        # Opening any pictures of a skin checks all of it.
        palette, _pictures, _overlays, extras = load_sprites(skin, self._home, "faces", 8)
        self._extras: tuple[str, ...] = extras
        self.name = skin
        self._stamp = before
        self._sprites.clear()
        self._sounds = None
        self._problem = ""
        if self._problem_shown:
            self._problem_shown = False
            self._notices.warn("")
        self._theme.set_palette(palette)

    def _look_for_edits(self) -> None:
        self._timer.start(_LOOK_EVERY_MS)
        now = stamp(self.name, self._home)
        if now == self._stamp:
            # A file may be caught half written, so a fault is shown only if it lasts.
            if self._problem:
                self._notices.warn(self._problem)
                self._problem, self._problem_shown = "", True
            return
        self._stamp = now
        try:
            self._use(self.name)
        except SweeperError as error:
            self._problem = _(
                "The skin keeps its last good pictures. {cause}", cause=explain(error)
            )
