"""The player's requests for the coach's help. They load the solver on first use."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from sweeper.game import Game, State
from sweeper.i18n import _
from sweeper.mines.challenge import is_challenge
from sweeper.mines.game import Minesweeper
from sweeper.mines.tiles import COVERED
from sweeper.record import Move, Record
from sweeper.storage.copies import Copies
from sweeper.ui.mines.session import MinesSession
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.mines.coach import Finding
    from sweeper.mines.solver import Position
    from sweeper.ui.mines.coach.coach import Coach


class HelpRequests:
    def __init__(self, services: Services, panel: BoardPanel, session: MinesSession) -> None:
        self._services = services
        self._panel = panel
        self._session = session
        self._coach: Coach | None = None
        self._judged = False
        self.can_play_on = False
        """Whether the game was lost to a guess that no logic could avoid."""
        self.can_practise = False
        """Whether the game was lost by a mistake that Practise My Mistakes would ask."""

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
        self._judged = self.can_play_on = self.can_practise = False
        if self._coach:
            self._coach.follow(game)

    def close(self) -> None:
        if self._coach:
            self._coach.close()

    def hint(self) -> None:
        game = self._session.game
        if is_challenge(game.record) and game.state == State.READY:
            self._services.notices.announce(_("The marked cell is safe: begin there."))
        elif game.board.layout:
            self._session.warn_first(_("Show Hint"), lambda: self.coach.hint())
        else:
            self.coach.hint()  # Before the first click there is nothing to give away.

    def toggle_odds(self) -> None:
        if self.shows_odds:
            self._switch_odds()
        else:
            self._session.warn_first(_("Show Odds"), self._switch_odds)

    def _switch_odds(self) -> None:
        self.coach.toggle_odds()
        self._session.expect_odds(self.shows_odds)

    def why(self) -> None:
        self.coach.walkthrough.why()

    def judge_once(self, judged: Callable[[], object]) -> None:
        """Give the verdict on the game, which is lost."""

        def heard(finding: "Finding") -> None:
            self.can_play_on = finding.verdict == "forced-guess" and finding.exact
            self.can_practise = finding.is_mistake and finding.had_safe_cell
            judged()

        if not self._judged:
            self._judged = True
            self.coach.judge(heard)

    def play_on(self) -> None:
        """Go on as practice, on mines that spare the cell which lost the game."""
        from sweeper.mines.coach import with_luck

        session, lost = self._session, self._session.game

        def go_on(found: tuple[Minesweeper, Move]) -> None:
            game, guess = found
            if session.game is lost and self._panel.winfo_exists():
                session.start(game)
                game.act(guess.kind, max(guess.time, session.now()), *guess.args)

        self._services.solver.submit(partial(with_luck, lost, Random()), go_on)

    def copy_position(self) -> None:
        from sweeper.ui.mines.coach.clipboard import copy_position

        copy_position(self._services, self._session.game)

    def paste_position(self) -> None:
        from sweeper.ui.mines.coach.clipboard import paste_position

        paste_position(self._services)


def boards_behind(position: "Position", services: Services) -> list[Record]:
    """The unfinished games that a position gives away. It counts as a copy of each of them."""
    copies = Copies(services.home)
    games = [game for game in (*services.saver.games(), *copies.games()) if _shows(position, game)]
    for game in games:
        copies.note(game, saved=False)
    return [game.record for game in games]


def _shows(position: "Position", game: Game) -> bool:
    """Whether a position is that of a game, as it is now or as it was some moves ago."""
    if not isinstance(game, Minesweeper) or position.difficulty.size != game.difficulty.size:
        return False
    pairs = zip(position.tiles, game.visible(), strict=True)
    agrees = [tile == own for tile, own in pairs if tile < COVERED]
    return bool(agrees) and all(agrees)
