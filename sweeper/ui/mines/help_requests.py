"""The player's requests for a hint or the odds, and the warning that they cost a game its rank."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.ui.mines.session import Session
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.footer import Action
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.ui.mines.coach.coach import Coach


class HelpRequests:
    def __init__(self, services: Services, panel: BoardPanel, session: Session) -> None:
        self._services = services
        self._panel = panel
        self._session = session
        self._coach: Coach | None = None
        self._warned = self._judged = False

    @property
    def coach(self) -> "Coach":
        """The solver loads when it is first asked for."""
        if self._coach is None:
            from sweeper.ui.mines.coach.coach import Coach

            panel, session = self._panel, self._session
            self._coach = Coach(self._services.solver, panel.board, panel.footer.say, session.now)
            self._coach.follow(session.game)
        return self._coach

    @property
    def shows_odds(self) -> bool:
        return self._coach is not None and self._coach.shows_odds

    @property
    def has_why(self) -> bool:
        has_steps = self._coach is not None and self._coach.walkthrough.has_steps
        return has_steps and not self._session.game.paused

    def follow(self, game: Minesweeper) -> None:
        self._warned = self._judged = False
        if self._coach:
            self._coach.follow(game)

    def close(self) -> None:
        if self._coach:
            self._coach.close()

    def hint(self) -> None:
        if self._session.game.board.layout:
            self._warn_first(self.coach.hint, _("Show Hint"))
        else:
            self.coach.hint()  # Before the first click there is nothing to give away.

    def toggle_odds(self) -> None:
        if self.shows_odds:
            self.coach.toggle_odds()
        else:
            self._warn_first(self.coach.toggle_odds, _("Show Odds"))

    def why(self) -> None:
        self.coach.walkthrough.why()

    def judge_once(self) -> None:
        """Give the verdict on the game, which is lost."""
        if not self._judged:
            self._judged = True
            self.coach.judge()

    def copy_position(self) -> None:
        from sweeper.ui.mines.coach.clipboard import copy_position

        copy_position(self._services, self._session.game)

    def paste_position(self) -> None:
        from sweeper.ui.mines.coach.clipboard import paste_position

        paste_position(self._services, self._session, self._warn_first)

    def _warn_first(self, show_help: Callable[[], object], label: str) -> None:
        """The first request for help in a ranked game only says what the help will cost."""
        game = self._session.game
        if self._warned or game.help or game.over:
            show_help()
        else:
            self._warned = True
            warning = _("With help, this game cannot set a best time.")
            self.coach.warn(warning, Action(label, show_help, primary=True))
