"""The menus of Minesweeper, and with them its shortcuts."""

from functools import partial

from sweeper.i18n import _
from sweeper.mines.difficulty import LEVELS
from sweeper.states import State
from sweeper.storage.settings import Settings
from sweeper.text.metrics import LEVEL_NAMES
from sweeper.ui.kit.menus import Item, Items
from sweeper.ui.mines.screen import MinesScreen
from sweeper.ui.services.screen import GameItems

_LEVEL_KEYS = {"beginner": ("1",), "beginner8": (), "intermediate": ("2",), "expert": ("3",)}


def mines_items(screen: MinesScreen) -> GameItems:
    return GameItems(*(partial(items, screen) for items in (_game_items, _view_items, _help_items)))


def _game_items(screen: MinesScreen) -> Items:
    session, game = screen.session, screen.game
    chosen = session.difficulty
    levels = [
        Item(
            _(LEVEL_NAMES[name]),
            partial(session.new_game, size._replace(no_guess=chosen.no_guess)),
            _LEVEL_KEYS[name],
            checked=chosen.level == name,
            radio=True,
        )
        for name, size in LEVELS.items()
    ]
    custom = partial(_open_custom, screen)
    other_kind = partial(session.new_game, chosen._replace(no_guess=not chosen.no_guess))
    return [
        Item(_("New Game"), session.new_game, ("F2", "Mod+n")),
        Item(
            _("Same Board Again"),
            session.same_board,
            ("F3", "Mod+r"),
            enabled=bool(game.board.layout),
        ),
        Item(_("Undo"), session.undo, ("Mod+z",), enabled=bool(game.changes), repeats=True),
        Item(
            _("Continue") if game.paused else _("Pause"),
            session.toggle_pause,
            ("p", "Escape"),
            enabled=game.paused or game.state == State.PLAYING,
        ),
        None,
        *levels,
        Item(_("Custom…"), custom, ("4",), checked=chosen.level == "custom", radio=True),
        Item(_("No Guessing"), other_kind, checked=chosen.no_guess),
    ]


def _view_items(screen: MinesScreen) -> Items:
    panel, settings = screen.panel, screen.services.settings
    ended = screen.game.over
    return [
        Item(_("Zoom In"), partial(panel.zoom, 1), ("Mod+plus",), repeats=True),
        Item(_("Zoom Out"), partial(panel.zoom, -1), ("Mod+minus",), repeats=True),
        Item(_("Automatic Size"), panel.reset_zoom, ("Mod+0",)),
        None,
        Item(_("Flag Mode"), screen.toggle_flag_mode, ("m",), settings.flag_mode),
        Item(_("Live Speed"), partial(screen.toggle, Settings.live_line), (), settings.live_line),
        None,
        Item(_("Review This Game…"), screen.watch_replay, ("r",), enabled=ended),
        Item(_("Details of This Game…"), screen.show_details, ("d",), enabled=ended),
    ]


def _help_items(screen: MinesScreen) -> Items:
    playing = not (screen.game.over or screen.game.paused)
    return [
        Item(_("Hint"), lambda: screen.coach.hint(), ("h",), enabled=playing),
        Item(_("Show Odds"), lambda: screen.coach.toggle_odds(), ("o",), screen.shows_odds),
        None,
        Item(_("How to Play"), partial(_open_how_to_play, screen), ("F1",)),
    ]


def _open_custom(screen: MinesScreen) -> None:
    from sweeper.ui.mines.custom import CustomBoard

    session = screen.session
    session.pause()
    CustomBoard(screen.services.theme, session.difficulty, session.new_game).present(modal=True)


def _open_how_to_play(screen: MinesScreen) -> None:
    from sweeper.ui.mines.how_to_play import HowToPlay

    HowToPlay(screen.services.theme, screen.services.skin).present()
