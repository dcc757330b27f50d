"""Hints, odds and the verdict on a loss, on the board of the game in play."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from random import Random

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines import Cell, Kind, Minesweeper, SweepListener, cell_of
from sweeper.mines.challenge import day_of, is_challenge
from sweeper.mines.coach import Finding, Hint, hint_for, judge_loss, position_of, with_luck
from sweeper.mines.solver import solve
from sweeper.record import Move
from sweeper.text.hints import gradual_hint
from sweeper.text.marker import Marker, Sign, remark
from sweeper.text.verdicts import judgement
from sweeper.ui.kit import LatestOnly, Subscription, Timer
from sweeper.ui.mines.coach.overlay import Chances, chances_of
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.session import MinesSession
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.footer import Action
from sweeper.ui.services.services import Services

# An answer that comes sooner than this replaces the old one without a blank between them.
_PATIENCE_MS = 120


class Coach(SweepListener):
    def __init__(
        self,
        services: Services,
        panel: BoardPanel,
        session: MinesSession,
        judged: Callable[[], object],
    ) -> None:
        board, self._footer = panel.board, panel.footer
        self._services, self._session, self._judged = services, session, judged
        self._game = session.game
        self.shows_odds = self._hinting = False
        self.walkthrough = Walkthrough()
        self.walkthrough.attach(board, self._say)
        self._subscription: Subscription[SweepListener] = Subscription(board, self)
        self._lesson_question = LatestOnly(services.solver)
        self._odds_question = LatestOnly(services.solver)
        thinking = partial(self.walkthrough.start, lambda: remark(_("Thinking…")))
        self._slow_lesson = Timer(board, thinking)
        self._slow_odds = Timer(board, partial(self._show_odds, None))
        self._renew_odds = Timer(board, self._ask_for_odds)
        self.follow(session.game)

    def follow(self, game: Minesweeper) -> None:
        """The screen calls this with each game that it shows."""
        self._game = game
        self._has_judged = self.can_play_on = self.can_practise = False
        # Left on, the odds would cost a new game its rank without anyone having asked.
        self.shows_odds = self.shows_odds and bool(game.help)
        self.close()
        self._subscription.follow(game)
        self._renew_odds.when_idle()

    def close(self) -> None:
        self._subscription.end()
        self._forget_odds()
        self._forget_lesson()

    def hint(self) -> None:
        """Each call on the same position gives more away."""
        game = self._game
        if is_challenge(game.record) and game.state == State.READY:
            self._services.notices.announce(_("The marked cell is safe: begin there."))
        elif game.board.layout is None:
            self.walkthrough.start(
                lambda: remark(_("The first click is always safe: open any cell."))
            )
        else:
            self._session.warn_first(_("Show Hint"), self._give_hint)

    def _give_hint(self) -> None:
        game = self._game
        if game.over or game.paused:
            return
        if self._hinting:
            self.walkthrough.forward()
        else:
            self._hinting = True
            game.act(Kind.HINT, self._session.now())
            last = cell_of(game.record.moves[game.changes[-1]]) if game.changes else None
            self._lesson_question.ask(partial(hint_for, position_of(game), last), self._show_hint)
            self._slow_lesson.start(_PATIENCE_MS)

    def toggle_odds(self) -> None:
        if self.shows_odds:
            self._switch_odds()
        else:
            self._session.warn_first(_("Show Odds"), self._switch_odds)

    def _switch_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._session.expect_odds(self.shows_odds)
        self._forget_odds()
        if self.shows_odds and not self._game.over:
            self._forget_lesson()
        self._ask_for_odds()

    def judge_once(self) -> None:
        """Give the verdict on the game, which is lost."""
        if not self._has_judged:
            self._has_judged = True
            self._lesson_question.ask(partial(judge_loss, self._game.record), self._show_verdict)
            self._slow_lesson.start(_PATIENCE_MS)

    def play_on(self) -> None:
        """Go on as practice, on mines that spare the cell which lost the game."""

        def go_on(found: tuple[Minesweeper, Move]) -> None:
            game, guess = found
            self._session.start(game)
            game.act(guess.kind, max(guess.time, self._session.now()), *guess.args)

        self._lesson_question.ask(partial(with_luck, self._game, Random()), go_on)

    # A listener may not make a move, so the odds are asked for when Tk is idle.

    def swept(self, cells: Collection[Cell]) -> None:
        if self._game.over:
            self._forget_odds()
        elif self.shows_odds:
            self._odds_question.drop()
            self._renew_odds.when_idle()
        self._forget_lesson()

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        mark = self.walkthrough.overlay.marks.get(cell)
        if new == "flag" and mark and mark.sign in (Sign.MINE, Sign.KNOWN_MINE):
            # The player is following the hint, and still needs the rest of it.
            self.walkthrough.show()
        else:
            self._forget_lesson()

    def played(self, move: Move) -> None:
        if move.kind in (Kind.PAUSE, Kind.RESUME):
            self.walkthrough.show()
        if move.kind == Kind.RESUME:
            self._renew_odds.when_idle()

    # Hints and verdicts

    def _show_hint(self, found: Hint) -> None:
        self._slow_lesson.cancel()
        no_guess = self._game.difficulty.no_guess or day_of(self._game.record) is not None
        self.walkthrough.start(partial(gradual_hint, found, no_guess=no_guess))

    def _show_verdict(self, answer: tuple[Finding, Minesweeper]) -> None:
        finding, before = answer
        # A cell that is held down would look like an open one.
        before.act(Kind.RELEASE)
        self.can_play_on = finding.verdict == "forced-guess" and finding.exact
        self.can_practise = finding.is_mistake and finding.had_safe_cell
        self._judged()
        self._slow_lesson.cancel()
        self.walkthrough.start(lambda: judgement(finding, Marker()), before)

    def _forget_lesson(self) -> None:
        self._lesson_question.drop()
        self._slow_lesson.cancel()
        self._hinting = False
        self.walkthrough.clear()

    def _say(self, text: str, actions: Sequence[Action], title: str) -> None:
        if self._game.paused:
            self._footer.say("")
        elif self.shows_odds and self._game.board.layout is None:
            self._footer.say(text or _("The odds will show after the first click."))
        else:
            self._footer.say(text, actions, title or (_("Hint") if self._hinting else ""))

    # Odds

    def _ask_for_odds(self) -> None:
        game = self._game
        if self.shows_odds and game.board.layout and not (game.over or game.paused):
            if "odds" not in game.help:
                game.act(Kind.ODDS, self._session.now())
            position = position_of(game)
            self._odds_question.ask(lambda: chances_of(solve(position)), self._show_odds)
            self._slow_odds.within(_PATIENCE_MS)

    def _show_odds(self, chances: Chances | None) -> None:
        self._slow_odds.cancel()
        self.walkthrough.chances = chances
        self.walkthrough.show()

    def _forget_odds(self) -> None:
        self._odds_question.drop()
        self._show_odds(None)
