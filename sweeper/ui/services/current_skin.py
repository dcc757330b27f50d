"""The skin in use, kept up to date while someone edits its files."""

from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.load import Group, Sprites, load_sprites, resized, stamp
from sweeper.storage.settings import Settings
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
from sweeper.ui.services.notices import Notices

_LOOK_EVERY_MS = 1000
_KEPT_SIZES = 8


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
        self._stamp: object = None
        self._problem = ""
        self._problem_shown = False
        self._timer = Timer(theme.root, self._look_for_edits)
        try:
            self._use(skin or settings.skin or DEFAULT_SKIN)
        except SweeperError as error:
            self._use(DEFAULT_SKIN)
            notices.warn(_("The default skin is in use. {cause}", cause=explain(error)))
        self._timer.start(_LOOK_EVERY_MS)

    def choose(self, skin: str) -> None:
        """Use a skin and remember it. A broken one raises SweeperError and changes nothing."""
        self._use(skin)
        self._settings.skin = skin

    def sprites(self, group: Group, size: int) -> Sprites:
        sprites = self._sprites.pop((group, size), None)
        if sprites is None:
            try:
                sprites = load_sprites(self.name, self._home, group, size)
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

    def _use(self, skin: str) -> None:
        before = stamp(skin, self._home)
        # Opening any pictures of a skin checks all of it.
        palette = load_sprites(skin, self._home, "faces", 8).palette
        self.name = skin
        self._stamp = before
        self._sprites.clear()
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
