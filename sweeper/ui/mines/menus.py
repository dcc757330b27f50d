"""The menus of Minesweeper, and with them its shortcuts."""

from functools import partial

from sweeper.game import State
from sweeper.i18n import _, later
from sweeper.ui.kit.menus import Item, Items, Menu
from sweeper.ui.mines.screen import MinesScreen
from sweeper.ui.play.screen import GameItems


def mines_items(screen: MinesScreen) -> GameItems:
    return GameItems(
        game=partial(_game_items, screen),
        choice=Menu(later("Board"), partial(_board_items, screen)),
        view=screen.panel,
        how_to_play=screen.show_how_to_play,
        learn=partial(_learn_items, screen),
    )


def _game_items(screen: MinesScreen) -> Items:
    session, game = screen.session, screen.game
    pause = Item(
        _("Continue") if game.paused else _("Pause"),
        session.toggle_pause,
        ("p", "Escape"),
        enabled=game.paused or game.state == State.PLAYING,
    )
    return [
        Item(_("New Game"), session.new_game, ("F2", "Mod+n")),
        Item(
            _("Same Board Again"),
            session.same_board,
            ("F3", "Mod+r"),
            enabled=bool(game.board.layout),
        ),
        # In a ranked game, a key that is held down must not answer its own warning.
        Item(
            _("Undo"), session.undo, ("Mod+z",), enabled=session.can_undo, repeats=bool(game.help)
        ),
        Item(_("Play On"), screen.help.play_on, ("p",)) if screen.help.can_play_on else pause,
        Item(_("Flag Mode"), screen.toggle_flag_mode, ("m",), listed=False),
    ]


def _board_items(screen: MinesScreen) -> Items:
    game = screen.game
    return [
        *screen.level_items(),
        None,
        screen.todays_boards.item(game.rules.level),
        Item(_("Challenge a Friend"), screen.challenge_friend, enabled=game.over),
        Item(_("Paste Challenge or Position"), screen.help.paste_position, ("Mod+v",)),
    ]


def _learn_items(screen: MinesScreen) -> Items:
    game = screen.game
    return [
        Item(_("Hint"), screen.help.hint, ("h",), enabled=not (game.over or game.paused)),
        Item(_("Why?"), screen.help.why, ("w",), enabled=screen.help.has_why, listed=False),
        Item(_("Show Odds"), screen.help.toggle_odds, ("o",), screen.help.shows_odds),
        None,
        Item(_("Drills…"), screen.services.navigator.show_drills, ("l",)),
        Item(_("Practise My Mistakes…"), screen.practise_mistakes, ("t",)),
        Item(_("Replay This Game…"), screen.watch_replay, ("r",), enabled=game.over),
        Item(_("Details of This Game…"), screen.show_details, ("d",), enabled=game.over),
        Item(_("Copy Position"), screen.help.copy_position, ("Mod+c",), enabled=not game.paused),
    ]
