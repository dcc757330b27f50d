"""The menus and items that both games have. Each window's code loads when it is first opened."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sweeper.errors import printable
from sweeper.i18n import _, later
from sweeper.record import Record
from sweeper.skins.find import SkinEntry, list_skins
from sweeper.ui.kit.menus import Item, Items, Menu

if TYPE_CHECKING:
    from sweeper.ui.main_window import App, Screen

_BUNDLED_NAMES = {
    "light": later("Light"),
    "dark": later("Dark"),
    "classic": later("Classic"),
    "high-contrast": later("High Contrast"),
}
# A longer menu would run off the screen. The gallery has them all.
_MOST_SKINS = 16


def lazily(module: str, function: str, *arguments: object) -> Callable[[], object]:
    """An action that calls a function of `sweeper.ui.<module>`, and imports it only then."""
    return lambda: getattr(importlib.import_module(f"sweeper.ui.{module}"), function)(*arguments)


def file_items(app: "App", record: Callable[[], Record]) -> Items:
    """Open, Save and Export. `record` gives the game on the screen, as it is to be saved."""
    return [
        Item(_("Open…"), lazily("dialogs.opening", "ask_and_open", app), ("Mod+o",)),
        Item(_("Save…"), lazily("dialogs.opening", "ask_and_save", app, record), ("Mod+s",)),
        Item(_("Export…"), lazily("dialogs.opening", "export", app, record)),
    ]


def closing_items(app: "App") -> Items:
    return [
        Item(
            _("Preferences…"),
            lazily("dialogs.preferences", "open_preferences", app),
            ("Mod+comma",),
        ),
        Item(_("Quit"), app.close, ("Mod+q",)),
    ]


def skin_name(skin: SkinEntry) -> str:
    return _(_BUNDLED_NAMES[skin.name]) if skin.bundled else printable(skin.name)


def skin_menu(app: "App") -> Menu:
    def items() -> Items:
        skins = list_skins(app.home)
        shown = [s for i, s in enumerate(skins) if i < _MOST_SKINS or s.name == app.skin]
        return [
            *(
                Item(skin_name(s), partial(app.set_skin, s.name), (), s.name == app.skin, True)
                for s in shown
            ),
            None,
            Item(_("Skin Gallery…"), lazily("dialogs.gallery", "open_gallery", app)),
        ]

    return Menu(_("Skin"), items, has_keys=False)


def best_title(subject: object) -> str:
    return _("Best Scores") if subject in ("marathon", "classic") else _("Best Times")


def scores_menu(app: "App", screen: "Screen") -> Menu:
    def items() -> Items:
        best_times = lazily("stats.best_times", "open_best_times", app, screen.subject)
        statistics = lazily("stats.statistics", "open_statistics", app, screen.subject)
        return [
            Item(f"{best_title(screen.subject)}…", best_times, ("Mod+b",)),
            Item(_("Statistics…"), statistics, ("Mod+t",)),
            None,
            Item(_("Import Folder…"), lazily("dialogs.importing", "import_folder", app)),
        ]

    return Menu(_("Scores"), items)


def help_menu(
    app: "App", how_to_play: Callable[[], object], extra: Callable[[], Items] = list
) -> Menu:
    def items() -> Items:
        about = Item(_("About Sweeper"), lazily("dialogs.about", "open_about", app))
        return [*extra(), Item(_("How to Play"), how_to_play, ("F1",)), about]

    return Menu(_("Help"), items)
