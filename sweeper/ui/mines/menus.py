"""The menus of Minesweeper, and with them its shortcuts."""

from functools import partial
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines.difficulty import LEVELS
from sweeper.text.metrics import LEVEL_NAMES
from sweeper.ui import shared_menus as shared
from sweeper.ui.kit.menus import Item, Items, Menu
from sweeper.ui.options import option

if TYPE_CHECKING:
    from sweeper.ui.mines.screen import MinesScreen

_LEVEL_KEYS = {"beginner": ("1",), "beginner8": (), "intermediate": ("2",), "expert": ("3",)}


def mines_menus(screen: "MinesScreen") -> list[Menu]:
    app = screen.app
    how_to_play = shared.lazily("mines.how_to_play", "open_how_to_play", app)
    return [
        Menu(_("Game"), partial(_game_items, screen)),
        Menu(_("View"), partial(_view_items, screen)),
        shared.skin_menu(app),
        shared.scores_menu(app, screen),
        shared.help_menu(app, how_to_play, partial(_coach_items, screen)),
    ]


def _game_items(screen: "MinesScreen") -> Items:
    app, session, game = screen.app, screen.session, screen.game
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
    custom = shared.lazily("mines.custom", "open_custom", app, session)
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
            enabled=game.paused or game.state == "playing",
        ),
        None,
        *levels,
        Item(_("Custom…"), custom, ("4",), checked=chosen.level == "custom", radio=True),
        Item(_("No Guessing"), other_kind, checked=chosen.no_guess),
        None,
        *shared.file_items(app, screen.record),
        None,
        Item(_("Play Blocks"), app.show_blocks),
        None,
        *shared.closing_items(app),
    ]


def _view_items(screen: "MinesScreen") -> Items:
    table, settings = screen.table, screen.app.settings
    ended = screen.game.over
    return [
        Item(_("Zoom In"), partial(table.zoom, 1), ("Mod+plus",), repeats=True),
        Item(_("Zoom Out"), partial(table.zoom, -1), ("Mod+minus",), repeats=True),
        Item(_("Automatic Size"), table.reset_zoom, ("Mod+0",)),
        None,
        Item(_("Flag Mode"), screen.toggle_flag_mode, ("m",), option(settings, "flag_mode")),
        Item(
            _("Live Speed"), partial(screen.toggle, "live_line"), (), option(settings, "live_line")
        ),
        None,
        Item(_("Review This Game…"), screen.watch_replay, ("r",), enabled=ended),
        Item(_("Details of This Game…"), screen.show_details, ("d",), enabled=ended),
    ]


def _coach_items(screen: "MinesScreen") -> Items:
    playing = not (screen.game.over or screen.game.paused)
    return [
        Item(_("Hint"), lambda: screen.coach.hint(), ("h",), enabled=playing),
        Item(_("Show Odds"), lambda: screen.coach.toggle_odds(), ("o",), screen.shows_odds),
        None,
    ]
