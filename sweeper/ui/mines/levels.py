"""Choosing the level and the kind of board, in the Board menu or under the board."""

from functools import partial

from sweeper.i18n import _, later
from sweeper.mines import LEVELS, Rules
from sweeper.storage.settings import Settings
from sweeper.text.metrics import LEVEL_NAMES
from sweeper.ui.kit import Item, Items, Theme
from sweeper.ui.mines.session import MinesSession

_KEYS = {"beginner": ("1",), "beginner8": (), "intermediate": ("2",), "expert": ("3",)}
# Each name stands for whether the board is no-guess, and whether it is hard.
_KINDS = {
    later("Ordinary Board"): (False, False),
    later("No Guessing"): (True, False),
    later("No Guessing, Hard Logic"): (True, True),
}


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

    kinds = {
        _(name): Rules(chosen._replace(no_guess=no_guess), hard)
        for name, (no_guess, hard) in _KINDS.items()
    }
    return [
        *levels,
        Item(_("Custom…"), custom, ("4",), checked=chosen.level == "custom", radio=True),
        None,
        *(
            Item(name, partial(start, rules), checked=rules == session.rules.category, radio=True)
            for name, rules in kinds.items()
        ),
    ]
