"""Holds the skin in use, and keeps it up to date while someone edits its files."""

from functools import lru_cache
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.platforms import host
from sweeper.skins import cache, names
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import load_skin, stamp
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
        self._theme, self._home, self._settings, self._notices = theme, home, settings, notices
        self._problem, self._problem_shown = "", False
        self._timer = Timer(theme.root, self._look_for_edits)
        self._worker = Worker(theme.root, lambda _error: None)
        self.follows_system = not (skin or settings.skin)
        """If so, the skin is the light or the dark one because the desktop is."""
        try:
            # Asking the desktop can take a process, so a launch starts from the previous answer.
            self._use(skin or settings.skin or cache.cached(home, _SYSTEM_KEY, "", _system_skin))
        except SweeperError as error:
            self._use(DEFAULT_SKIN)
            notices.warn(_("The default skin is in use. {cause}", cause=explain(error)))
        self._timer.start(_LOOK_EVERY_MS)
        Timer(theme.root, self._catch_up).start(_AFTER_LAUNCH_MS)

    def choose(self, skin: str) -> None:
        """Use a skin and remember it. A broken one raises SweeperError and changes nothing."""
        self._use(skin)
        self._settings.skin, self.follows_system = skin, False
        self._catch_up()

    def follow_system(self) -> None:
        """Forget the player's choice."""
        self._settings.skin, self.follows_system = "", True
        self._system_answered(_system_skin())

    def _catch_up(self) -> None:
        """Do in the background what a launch or a change of skin need not wait for."""
        if self.follows_system:
            self._worker.submit(_system_skin, self._system_answered)
        else:
            self._worker.submit(self.scaled.prepare)

    def _system_answered(self, skin: str) -> None:
        if self.follows_system and skin != self.name:
            self._use(cache.store(self._home, _SYSTEM_KEY, "", skin))

    def _use(self, skin: str) -> None:
        self.scaled = scaled = load_skin(skin, self._home)
        self.name, self._stamp = skin, scaled.stamp
        self.has_frame = names.FRAME in scaled.extras
        self.has_counter_box = names.COUNTER in scaled.extras
        self.sprites = lru_cache(maxsize=_KEPT_SIZES)(scaled.sprites)
        self.overlays = lru_cache(maxsize=_KEPT_SIZES)(scaled.overlays)
        if self._problem_shown:
            self._notices.warn("")
        self._problem, self._problem_shown = "", False
        self._theme.set_palette(scaled.palette)

    def _look_for_edits(self) -> None:
        self._timer.start(_LOOK_EVERY_MS)
        if (now := stamp(self.name, self._home)) != self._stamp:
            self._stamp = now
            try:
                self._use(self.name)
            except SweeperError as error:
                cause = explain(error)
                self._problem = _("The skin keeps its last good pictures. {cause}", cause=cause)
        elif self._problem:
            # A file may be caught half written, so a fault is shown only if it lasts.
            self._notices.warn(self._problem)
            self._problem, self._problem_shown = "", True


def _system_skin() -> str:
    return "dark" if host.prefers_dark() else DEFAULT_SKIN
