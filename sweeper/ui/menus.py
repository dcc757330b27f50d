"""The menu bar: a game's own items among those that both games have, and what the latter open.

Most of those windows are imported when they are first opened, so that the launch is quick.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import sweeper
from sweeper.i18n import _, later
from sweeper.platforms import host
from sweeper.skins.find import list_skins
from sweeper.text.names import best_title
from sweeper.text.skins import skin_name
from sweeper.ui.kit import Item, Items, Menu, inform
from sweeper.ui.play.screen import Screen
from sweeper.ui.preferences import Preferences
from sweeper.ui.services.services import Services

# A longer menu would run off the screen. The gallery has them all.
_MAX_SKINS = 16


def all_menus(
    services: Services,
    screen: Screen[Any],
    play_other: Callable[[], object],
    quit: Callable[[], object],
) -> list[Menu]:
    own, root = screen.menu_items(), services.theme.root

    def game_items() -> Items:
        category, people = screen.category, services.player
        other = _("Play Blocks") if category.game == "mines" else _("Play Minesweeper")
        listed = _("Show in Start Menu") if host.has_start_menu else _("Show in Applications")
        return [
            *own.game(),
            None,
            Item(f"{best_title(category)}…", screen.show_best_times, ("Mod+b",)),
            Item(_("Statistics…"), partial(_show_statistics, screen), ("Mod+t",)),
            *([None, *people.choices()] if len(people.everyone) > 1 else []),
            Item(_("Players…"), partial(_show_players, services)),
            None,
            Item(_("Open…"), partial(_open, services), ("Mod+o",)),
            Item(_("Save…"), partial(_save, screen), ("Mod+s",)),
            None,
            Item(other, play_other),
            None,
            *own.settings(),
            Item(listed, partial(_toggle_system_menu, services), checked=_is_in_system_menu),
            Item(_("Preferences…"), partial(show_preferences, services), ("Mod+comma",)),
            Item(_("Quit"), quit, ("Mod+q",)),
        ]

    def view_items() -> Items:
        full = bool(root.attributes("-fullscreen"))
        toggle_full = partial(root.attributes, "-fullscreen", not full)
        return [
            Item(_("Zoom In"), partial(own.view.zoom, 1), ("Mod+plus",), repeats=True),
            Item(_("Zoom Out"), partial(own.view.zoom, -1), ("Mod+minus",), repeats=True),
            Item(_("Automatic Size"), own.view.reset_zoom, ("Mod+0",)),
            Item(_("Full Screen"), toggle_full, ("F11",), full),
            None,
            Item(_("Sound"), services.sound.toggle, checked=services.settings.sound),
        ]

    def help_items() -> Items:
        about = Item(_("About Sweeper"), partial(show_about, services))
        return [Item(_("How to Play"), own.how_to_play, ("F1",)), about]

    return [
        Menu(later("Game"), game_items),
        own.choice,
        Menu(later("View"), view_items),
        Menu(later("Skin"), partial(_skin_items, services), has_keys=False),
        *([Menu(later("Learn"), own.learn)] if own.learn else []),
        Menu(later("Help"), help_items),
    ]


def _skin_items(services: Services) -> Items:
    current = services.skin
    return [
        *(
            Item(skin_name(skin), partial(current.choose, skin.name), checked=chosen, radio=True)
            for place, skin in enumerate(list_skins(services.home))
            if (chosen := skin.name == current.name) or place < _MAX_SKINS
        ),
        None,
        Item(_("Skin Gallery…"), partial(_show_gallery, services)),
        Item(_("Add Skin…"), partial(_show_gallery, services, add_skin=True)),
    ]


def show_preferences(services: Services) -> None:
    Preferences(services.theme, services.settings, services.skin).present()


def show_about(services: Services) -> None:
    lines = (
        _("Minesweeper that teaches you why you lost."),
        _("Your games, settings and skins are in {folder}", folder=services.home),
        f"Python {sys.version.split()[0]}, Tk {services.theme.root.getvar('tk_patchLevel')}",
    )
    inform(services.theme, None, f"Sweeper {sweeper.__version__}", "\n\n".join(lines))


def _show_statistics(screen: Screen[Any]) -> None:
    from sweeper.ui.stats.statistics import Statistics

    Statistics.open(screen.services, screen.category)


def _show_players(services: Services) -> None:
    from sweeper.ui.players import PlayersDialog

    PlayersDialog(services).present()


def _show_gallery(services: Services, *, add_skin: bool = False) -> None:
    from sweeper.ui.skins.gallery import Gallery

    gallery = Gallery(services).present()
    if add_skin:
        gallery.ask_for_file()


def _open(services: Services) -> None:
    from sweeper.ui.transfer.opening import ask_and_open

    ask_and_open(services)


def _save(screen: Screen[Any]) -> None:
    from sweeper.ui.transfer.opening import ask_and_save

    ask_and_save(screen.services, screen.session.save())


def _is_in_system_menu() -> bool:
    from sweeper import desktop

    return desktop.is_in_menu()


def _toggle_system_menu(services: Services) -> None:
    from sweeper import desktop

    job: Callable[[], object] = partial(desktop.add_to_menu, services.home)
    said = _("You can now start Sweeper like any other program on this computer.")
    if desktop.is_in_menu():
        job, said = desktop.remove_from_menu, _("Sweeper is no longer listed among your programs.")
    services.disk.submit(job, lambda _path: services.notices.announce(said))
