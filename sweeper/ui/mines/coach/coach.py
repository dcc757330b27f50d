"""Hints, odds and the verdict on a loss, on the board of the game in play."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from sweeper.i18n import _, later
from sweeper.mines import Cell, Kind, Minesweeper, SweepListener, cell_of
from sweeper.mines.challenge import day_of
from sweeper.mines.coach import Finding, Hint, before_loss, hint_for, judge_move, position_of
from sweeper.mines.solver import Position, Solution, solve
from sweeper.record import Move, Record
from sweeper.text.hints import gradual_hint, odds_legend
from sweeper.text.marker import Explanation, Lesson, Marker, Sign
from sweeper.text.verdicts import judgement
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import LatestOnly, Worker
from sweeper.ui.mines.coach.overlays import OddsOverlay, common_chance
from sweeper.ui.mines.coach.walkthrough import Say, Walkthrough
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.play.follow import Subscription
from sweeper.ui.play.footer import Action

# An answer that comes sooner than this replaces the old one without a blank between them.
_PATIENCE_MS = 120


class Coach(SweepListener):
    def __init__(self, solver: Worker, board: BoardView, say: Say, now: Callable[[], int]) -> None:
        self.shows_odds = False
        self.odds = OddsOverlay(board)
        self.walkthrough = Walkthrough(board, self._lesson_changed)
        self.marks = self.walkthrough.marks
        self._board, self._say, self._now = board, say, now
        self._game = board.game
        self._subscription: Subscription[SweepListener] = Subscription(board, self)
        self._lesson_question = LatestOnly(solver)
        self._odds_question = LatestOnly(solver)
        self._lesson: tuple[str, Sequence[Action], str] = ("", (), "")
        self._has_hint = False
        self._asked = 0
        self._legend: Callable[[], str] | None = None
        self._slow_lesson = Timer(board, partial(self._remark, later("Thinking…")))
        self._slow_odds = Timer(board, partial(self.odds.show, []))
        self._renew_odds = Timer(board, self._ask_for_odds)
        board.theme.watch(board, self._show_message)

    def follow(self, game: Minesweeper) -> None:
        """The screen calls this with each game that it shows."""
        self.close()
        self._game = game
        self._subscription.follow(game)
        # Left on, the odds would cost a new game its rank without anyone having asked.
        self.shows_odds = self.shows_odds and bool(game.help)
        self._renew_odds.when_idle()

    def close(self) -> None:
        self._subscription.end()
        self._forget_odds()
        self._forget_lesson()

    def hint(self) -> None:
        """Each call on the same position gives more away."""
        game = self._game
        if game.over or game.paused:
            return
        if game.board.layout is None:
            self._remark(later("The first click is always safe: open any cell."))
            return
        self._asked += 1
        if self._has_hint:
            self.walkthrough.forward()
        elif self._asked == 1:
            game.act(Kind.HINT, self._now())
            last = cell_of(game.record.moves[game.changes[-1]]) if game.changes else None
            self._lesson_question.ask(partial(hint_for, position_of(game), last), self._show_hint)
            self._slow_lesson.start(_PATIENCE_MS)

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._forget_odds()
        if self.shows_odds and not self._game.over:
            self._forget_lesson()
        self._ask_for_odds()
        self._show_message()

    def judge(self, judged: Callable[[Finding], object]) -> None:
        """Give the verdict on the lost game. `judged` is called with it as it is shown."""
        show = partial(self._show_verdict, judged)
        self._lesson_question.ask(partial(_judge, self._game.record), show)
        self._slow_lesson.start(_PATIENCE_MS)

    # Events of the game. A listener may not make a move, so the odds are asked for when Tk is idle.

    def swept(self, cells: Collection[Cell]) -> None:
        if self._game.over:
            self._forget_odds()
        elif self.shows_odds:
            self._odds_question.drop()
            self.odds.draw()
            self._renew_odds.when_idle()
        self._forget_lesson()

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        self.odds.draw()
        mark = self.marks.shown.get(cell)
        if new == "flag" and mark and mark.sign in (Sign.MINE, Sign.KNOWN_MINE):
            # The player is following the hint, and still needs the rest of it.
            self.marks.draw()
        else:
            self._forget_lesson()

    def played(self, move: Move) -> None:
        if move.kind in (Kind.PAUSE, Kind.RESUME):
            self._show_message()
        if move.kind == Kind.RESUME:
            self._renew_odds.when_idle()

    # Hints and verdicts

    def _show_hint(self, found: Hint) -> None:
        self._slow_lesson.cancel()
        self._has_hint = True
        no_guess = self._game.difficulty.no_guess or day_of(self._game.record) is not None
        self.walkthrough.start(partial(gradual_hint, found, no_guess=no_guess))
        for _impatient_press in range(self._asked - 1):
            self.walkthrough.forward()

    def _show_verdict(
        self, judged: Callable[[Finding], object], answer: tuple[Finding, Minesweeper]
    ) -> None:
        finding, before = answer
        judged(finding)
        self._slow_lesson.cancel()
        self.walkthrough.start(lambda: judgement(finding, Marker()), before)

    def _remark(self, text: str) -> None:
        self.walkthrough.start(lambda: Explanation(Lesson(_(text), {})))

    def _forget_lesson(self) -> None:
        self._lesson_question.drop()
        self._slow_lesson.cancel()
        self._has_hint, self._asked = False, 0
        self.walkthrough.clear()

    def _lesson_changed(self, text: str, actions: Sequence[Action], title: str) -> None:
        self._lesson = (text, actions, title or (_("Hint") if self._has_hint else ""))
        self._show_message()

    def _show_message(self) -> None:
        """Show the lesson if there is one, and else the legend of the odds."""
        text, actions, title = self._lesson
        if self._game.paused:
            self._say("", (), "")
        else:
            self._say(text or self._odds_note(), actions, title)
        self.odds.set_hidden(bool(self.marks.shown))

    # Odds

    def _ask_for_odds(self) -> None:
        game = self._game
        if self.shows_odds and game.board.layout and not (game.over or game.paused):
            if "odds" not in game.help:
                game.act(Kind.ODDS, self._now())
            self._odds_question.ask(partial(_work_out_odds, position_of(game)), self._show_odds)
            self._slow_odds.within(_PATIENCE_MS)

    def _show_odds(self, answer: tuple[Solution, float | None]) -> None:
        solution, common = answer
        self._slow_odds.cancel()
        self._legend = partial(odds_legend, common, solution.exact)
        self.odds.show(solution.probabilities, common)
        self._show_message()

    def _forget_odds(self) -> None:
        self._odds_question.drop()
        self._slow_odds.cancel()
        self._legend = None
        self.odds.show([])

    def _odds_note(self) -> str:
        if self.shows_odds and self._game.board.layout is None:
            return _("The odds will show after the first click.")
        return self._legend() if self._legend else ""


def _work_out_odds(position: Position) -> tuple[Solution, float | None]:
    solution = solve(position)
    return solution, common_chance(solution.probabilities)


def _judge(record: Record) -> tuple[Finding, Minesweeper]:
    """The verdict on a loss, and the game as it stood before the last click."""
    before = before_loss(record)
    finding = judge_move(before, record.moves[-1])
    # A cell that is held down would look like an open one.
    before.act(Kind.RELEASE)
    return finding, before
