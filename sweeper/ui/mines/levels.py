"""Choosing the level, from the Game menu or from the button under the board."""

from dataclasses import replace
from functools import partial

from sweeper.i18n import _
from sweeper.mines.rules import LEVELS
from sweeper.storage.settings import Settings
from sweeper.text.metrics import LEVEL_NAMES
from sweeper.ui.kit.menus import Item, Items
from sweeper.ui.kit.theme import Theme
from sweeper.ui.mines.session import MinesSession

_KEYS = {"beginner": ("1",), "beginner8": (), "intermediate": ("2",), "expert": ("3",)}


def level_items(theme: Theme, settings: Settings, session: MinesSession) -> Items:
    chosen = session.rules.difficulty
    start = session.new_game
    levels = [
        Item(
            _(LEVEL_NAMES[name]),
            partial(start, session.rules.with_size(size)),
            _KEYS[name],
            checked=chosen.level == name,
            radio=True,
        )
        for name, size in LEVELS.items()
    ]

    def custom() -> None:
        from sweeper.ui.mines.custom import CustomBoard

        first = settings.custom if settings.custom.level == "custom" else chosen
        CustomBoard(theme, first._replace(no_guess=chosen.no_guess), start).present(modal=True)

    other_kind = partial(start, chosen._replace(no_guess=not chosen.no_guess))
    return [
        *levels,
        Item(_("Custom…"), custom, ("4",), checked=chosen.level == "custom", radio=True),
        None,
        Item(_("No Guessing: Logic Alone Wins"), other_kind, checked=chosen.no_guess),
    ]


def hard_item(session: MinesSession) -> Item:
    rules = session.rules
    other = replace(rules, difficulty=rules.difficulty._replace(no_guess=True), hard=not rules.hard)
    return Item(_("Hard Logic Boards"), partial(session.new_game, other), checked=rules.hard)
