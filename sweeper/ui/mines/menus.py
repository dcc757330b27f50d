"""The menus of Minesweeper, and with them its shortcuts."""

from functools import partial

from sweeper.game import State
from sweeper.i18n import _, later
from sweeper.mines.challenge import DAILY_LEVELS
from sweeper.ui.kit import Item, Items, Menu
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
    session, game, coach = screen.session, screen.game, screen.loaded_coach
    label = _("Continue") if game.paused else _("Pause")
    can_pause = game.paused or game.state == State.PLAYING
    pause = Item(label, session.toggle_pause, ("p", "Escape"), enabled=can_pause)
    is_laid = bool(game.board.layout)
    return [
        Item(_("New Game"), session.new_game, ("F2", "Mod+n")),
        Item(_("Same Board Again"), session.same_board, ("F3", "Mod+r"), enabled=is_laid),
        # In a ranked game, a key that is held down must not answer its own warning.
        Item(
            _("Undo"), session.undo, ("Mod+z",), enabled=session.can_undo, repeats=bool(game.help)
        ),
        Item(_("Play On"), coach.play_on, ("p",)) if coach and coach.can_play_on else pause,
        Item(_("Flag Mode"), screen.toggle_flag_mode, ("m",), listed=False),
    ]


def _board_items(screen: MinesScreen) -> Items:
    game = screen.game
    return [
        *screen.level_items(),
        None,
        screen.todays_board(game.rules.level if game.rules.level in DAILY_LEVELS else "beginner"),
        Item(_("Challenge a Friend"), screen.challenge_friend, enabled=game.over),
        Item(_("Paste Challenge or Position"), partial(_paste, screen), ("Mod+v",)),
    ]


def _learn_items(screen: MinesScreen) -> Items:
    game, coach = screen.game, screen.loaded_coach
    has_why = bool(coach and coach.walkthrough.has_steps and not game.paused)
    why = Item(_("Why?"), lambda: screen.coach.walkthrough.why(), ("w",), enabled=has_why)
    shows_odds = bool(coach and coach.shows_odds)
    return [
        Item(_("Hint"), screen.hint, ("h",), enabled=not (game.over or game.paused)),
        why._replace(listed=False),
        Item(_("Show Odds"), lambda: screen.coach.toggle_odds(), ("o",), shows_odds),
        None,
        Item(_("Drills…"), screen.services.navigator.show_drills, ("l",)),
        Item(_("Practise My Mistakes…"), screen.practise_mistakes, ("t",)),
        Item(_("Replay This Game…"), screen.watch_replay, ("r",), enabled=game.over),
        Item(_("Details of This Game…"), screen.show_details, ("d",), enabled=game.over),
        Item(_("Copy Position"), partial(_copy, screen), ("Mod+c",), enabled=not game.paused),
    ]


def _copy(screen: MinesScreen) -> None:
    from sweeper.ui.mines.coach.position_window import copy_position

    copy_position(screen.services, screen.game)


def _paste(screen: MinesScreen) -> None:
    from sweeper.ui.mines.coach.position_window import paste

    paste(screen.services)
