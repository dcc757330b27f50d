"""The menus of Blocks, and with them its shortcuts."""

from functools import partial

from sweeper.blocks.modes import MODES
from sweeper.i18n import _, later
from sweeper.text.names import mode_name
from sweeper.ui.blocks.screen import BlocksScreen
from sweeper.ui.kit import Item, Items, Menu
from sweeper.ui.play.screen import GameItems


def blocks_items(screen: BlocksScreen) -> GameItems:
    return GameItems(
        partial(_game_items, screen),
        Menu(later("Mode"), partial(_mode_items, screen)),
        screen.view,
        partial(_open_how_to_play, screen),
        settings=lambda: [Item(_("Controls…"), screen.open_controls, ("Mod+k",))],
    )


def _open_how_to_play(screen: BlocksScreen) -> None:
    from sweeper.ui.blocks.how_to_play import HowToPlay

    HowToPlay(screen.services.theme, screen.services.skin, screen.bindings).present()


def _game_items(screen: BlocksScreen) -> Items:
    session, game = screen.session, screen.game
    waiting = game.paused and not session.count
    return [
        Item(_("New Game"), session.new_game, (*screen.bindings["restart"], "Mod+n")),
        Item(_("Undo"), session.take_back, ("Mod+z",), enabled=session.left is not None),
        Item(
            _("Continue") if waiting else _("Pause"),
            # Opening the menu pauses too, which must not turn this item into its opposite.
            session.go_on if waiting else session.pause,
            (*screen.bindings["pause"], "Escape"),
            enabled=not game.over,
        ),
        Item(_("Replay This Game…"), screen.watch_replay, ("Mod+r",), enabled=game.over),
    ]


def _mode_items(screen: BlocksScreen) -> Items:
    # A bare digit lies too near the keys of play for something that ends the game.
    return [
        Item(
            mode_name(mode),
            partial(screen.session.new_game, mode),
            (f"Mod+{number}",),
            checked=mode == screen.game.mode,
            radio=True,
        )
        for number, mode in enumerate(MODES, 1)
    ]
