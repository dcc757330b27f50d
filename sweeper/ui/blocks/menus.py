"""The menus of Blocks, and with them its shortcuts."""

from functools import partial
from typing import TYPE_CHECKING

from sweeper.blocks.modes import MODES
from sweeper.i18n import _
from sweeper.text.names import mode_name
from sweeper.ui import shared_menus as shared
from sweeper.ui.kit.menus import Item, Items, Menu

if TYPE_CHECKING:
    from sweeper.ui.blocks.screen import BlocksScreen


def blocks_menus(screen: "BlocksScreen") -> list[Menu]:
    app = screen.app
    return [
        Menu(_("Game"), partial(_game_items, screen)),
        Menu(_("View"), partial(_view_items, screen)),
        shared.skin_menu(app),
        shared.scores_menu(app, screen),
        shared.help_menu(app, shared.lazily("blocks.how_to_play", "open_how_to_play", app)),
    ]


def _game_items(screen: "BlocksScreen") -> Items:
    app, session, game = screen.app, screen.session, screen.game
    waiting = game.paused and not session.count
    # A bare digit lies too near the keys of play for something that ends the game.
    modes = [
        Item(
            mode_name(mode),
            partial(session.new_game, mode),
            (f"Mod+{number}",),
            checked=mode == game.mode,
            radio=True,
        )
        for number, mode in enumerate(MODES, 1)
    ]
    return [
        Item(_("New Game"), session.new_game, (*screen.bindings["restart"], "Mod+n")),
        Item(
            _("Continue") if waiting else _("Pause"),
            # Opening the menu pauses too, which must not turn this item into its opposite.
            session.go_on if waiting else session.pause,
            (*screen.bindings["pause"], "Escape"),
            enabled=not game.over,
        ),
        None,
        *modes,
        None,
        *shared.file_items(app, screen.record),
        None,
        Item(_("Play Minesweeper"), app.show_mines),
        None,
        Item(_("Controls…"), screen.open_controls, ("Mod+k",)),
        *shared.closing_items(app),
    ]


def _view_items(screen: "BlocksScreen") -> Items:
    stage = screen.stage
    return [
        Item(_("Zoom In"), partial(stage.zoom, 1), ("Mod+plus",), repeats=True),
        Item(_("Zoom Out"), partial(stage.zoom, -1), ("Mod+minus",), repeats=True),
        Item(_("Automatic Size"), stage.reset_zoom, ("Mod+0",)),
        None,
        Item(_("Replay This Game…"), screen.watch_replay, ("Mod+r",), enabled=screen.game.over),
    ]
