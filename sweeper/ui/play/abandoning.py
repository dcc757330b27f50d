"""The question that comes before a long ranked game is given up."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.game import Game, State
from sweeper.i18n import _
from sweeper.text.metrics import seconds
from sweeper.ui.kit.theme import Theme

if TYPE_CHECKING:
    pass

LONG_GAME_MS = 60_000


def ask_before_abandoning(theme: Theme, game: Game | None, go_on: Callable[[], object]) -> None:
    """Call `go_on` at once unless the game is long and ranked. Pause the game first."""
    if not game or game.state != State.PLAYING or game.help or game.time_ms <= LONG_GAME_MS:
        go_on()
        return
    from sweeper.ui.kit.dialog import confirm

    text = _(
        "You have played it for {time}. It cannot be continued afterwards.",
        time=seconds(game.time_ms, 0),
    )
    confirm(theme, theme.root, _("Give up the game in play?"), text, _("Give Up"), go_on)
