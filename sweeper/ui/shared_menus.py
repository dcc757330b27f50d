"""The menu bar: a game's own items, among those that both games have."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sweeper.i18n import _, later
from sweeper.platforms import host
from sweeper.skins.find import list_skins
from sweeper.text.names import best_title
from sweeper.text.skins import skin_name
from sweeper.ui.kit import Item, Items, Menu
from sweeper.ui.navigator import WindowOpener
from sweeper.ui.play.screen import GameItems, Screen
from sweeper.ui.services.services import Services

# A longer menu would run off the screen. The gallery has them all.
_MAX_SKINS = 16


def all_menus(
    opener: WindowOpener,
    screen: Screen[Any],
    own: GameItems,
    other_game: Item,
    quit: Callable[[], object],
) -> list[Menu]:
    """The label of `other_game` is in English."""
    services, root = opener.services, opener.root

    def game_items() -> Items:
        category = screen.category
        listed = _("Show in Start Menu") if host.has_start_menu else _("Show in Applications")
        return [
            *own.game(),
            None,
            Item(f"{best_title(category)}…", screen.show_best_times, ("Mod+b",)),
            Item(_("Statistics…"), partial(opener.show_statistics, category), ("Mod+t",)),
            *_player_items(opener),
            None,
            Item(_("Open…"), opener.open_file, ("Mod+o",)),
            Item(_("Save…"), lambda: opener.save(screen.session.save()), ("Mod+s",)),
            None,
            other_game._replace(label=_(other_game.label)),
            None,
            *own.settings(),
            Item(listed, partial(_toggle_system_menu, services), checked=_is_in_system_menu),
            Item(_("Preferences…"), opener.show_preferences, ("Mod+comma",)),
            Item(_("Quit"), quit, ("Mod+q",)),
        ]

    def view_items() -> Items:
        full = bool(root.attributes("-fullscreen"))
        return [
            Item(_("Zoom In"), partial(own.view.zoom, 1), ("Mod+plus",), repeats=True),
            Item(_("Zoom Out"), partial(own.view.zoom, -1), ("Mod+minus",), repeats=True),
            Item(_("Automatic Size"), own.view.reset_zoom, ("Mod+0",)),
            Item(
                _("Full Screen"), partial(root.attributes, "-fullscreen", not full), ("F11",), full
            ),
            None,
            Item(_("Sound"), services.sound.toggle, checked=services.settings.sound),
        ]

    def help_items() -> Items:
        return [
            Item(_("How to Play"), own.how_to_play, ("F1",)),
            Item(_("About Sweeper"), opener.show_about),
        ]

    return [
        Menu(later("Game"), game_items),
        own.choice,
        Menu(later("View"), view_items),
        Menu(later("Skin"), partial(_skin_items, opener), has_keys=False),
        *([Menu(later("Learn"), own.learn)] if own.learn else []),
        Menu(later("Help"), help_items),
    ]


def _is_in_system_menu() -> bool:
    from sweeper import desktop  # The launch does not wait for the writers of menu entries.

    return desktop.is_in_menu()


def _toggle_system_menu(services: Services) -> None:
    from sweeper import desktop

    job: Callable[[], object] = partial(desktop.add_to_menu, services.home)
    said = _("You can now start Sweeper like any other program on this computer.")
    if desktop.is_in_menu():
        job, said = desktop.remove_from_menu, _("Sweeper is no longer listed among your programs.")
    services.disk.submit(job, lambda _path: services.notices.announce(said))


def _skin_items(opener: WindowOpener) -> Items:
    current, home = opener.services.skin, opener.services.home
    return [
        *(
            Item(skin_name(skin), partial(current.choose, skin.name), checked=chosen, radio=True)
            for place, skin in enumerate(list_skins(home))
            if (chosen := skin.name == current.name) or place < _MAX_SKINS
        ),
        None,
        Item(_("Skin Gallery…"), opener.show_gallery),
        Item(_("Add Skin…"), partial(opener.show_gallery, add_skin=True)),
    ]


def _player_items(opener: WindowOpener) -> Items:
    """Somebody who plays alone is not listed."""
    people = opener.services.player
    manage = Item(_("Players…"), opener.show_players)
    return [None, *people.choices(), manage] if len(people.everyone) > 1 else [manage]
