"""Hints, odds and the verdict on a loss, on the board of the game in play."""

from collections.abc import Callable, Collection
from functools import partial

from sweeper.i18n import _
from sweeper.mines.analysis.hint import Hint, hint
from sweeper.mines.analysis.position import Position
from sweeper.mines.analysis.review import Finding, judge_loss, position_of
from sweeper.mines.analysis.solver import Solution, solve
from sweeper.mines.difficulty import Cell
from sweeper.mines.game import Minesweeper
from sweeper.mines.listener import SweepListener
from sweeper.mines.moves import Kind
from sweeper.record import Move
from sweeper.text import wording
from sweeper.text.lesson import MINE, Lesson, Pointer
from sweeper.ui.kit.follow import Subscription
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import LatestOnly, Worker
from sweeper.ui.mines.coach.marks import Marks
from sweeper.ui.mines.coach.odds import Odds, common_chance
from sweeper.ui.mines.view.board import BoardView

# An answer that comes sooner than this replaces the old one without a blank between them.
_PATIENCE_MS = 120
_LAYOUT_MS = 30


class Coach(SweepListener):
    def __init__(
        self, solver: Worker, board: BoardView, say: Callable[[str], object], now: Callable[[], int]
    ) -> None:
        self.shows_odds = False
        self.odds = Odds(board)
        self.marks = Marks(board)
        self._board, self._say, self._now = board, say, now
        self._game = board.game
        self._subscription: Subscription[SweepListener] = Subscription(board, self)
        self._lesson_question = LatestOnly(solver)
        self._odds_question = LatestOnly(solver)
        self._lesson: Callable[[], Lesson] | None = None
        """Gives the lesson on show. It is a function so that a change of language rewords it."""
        self._hint: Hint | None = None
        self._asked = 0
        self._legend: Callable[[], str] | None = None
        self._slow_lesson = Timer(board, partial(self._teach, _thinking))
        self._slow_odds = Timer(board, partial(self.odds.show, []))
        self._renew_odds = Timer(board, self._ask_for_odds)
        self._scroll = Timer(board, self._show_focus)
        board.theme.watch(board, self._speak)

    def follow(self, game: Minesweeper) -> None:
        """Called with each game that the screen takes up."""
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
            self._teach(wording.first_click_hint)
            return
        self._asked += 1
        if self._hint:
            self._show_hint(self._hint)
        elif self._asked == 1:
            game.act(Kind.HINT, self._now())
            last = game.record.moves[game.changes[-1]].args if game.changes else None
            job = partial(hint, position_of(game), (last[0], last[1]) if last else None)
            self._lesson_question.ask(job, self._show_hint)
            self._slow_lesson.start(_PATIENCE_MS)

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._forget_odds()
        if self.shows_odds and not self._game.over:
            self._forget_lesson()
        self._ask_for_odds()
        self._speak()

    def judge(self) -> None:
        """Called once when the game is lost."""
        self._lesson_question.ask(partial(judge_loss, self._game.record), self._show_verdict)
        self._slow_lesson.start(_PATIENCE_MS)

    # What the game tells. A listener may make no move, so recording help has to wait until idle.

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
        if new == "flag" and mark and mark.sign == MINE:
            # The player is following the hint, and still needs the rest of it.
            self.marks.draw()
        else:
            self._forget_lesson()

    def played(self, move: Move) -> None:
        if move.kind in (Kind.PAUSE, Kind.RESUME):
            self._speak()
        if move.kind == Kind.RESUME:
            self._renew_odds.when_idle()

    # Hints and verdicts

    def _show_hint(self, found: Hint) -> None:
        self._hint = found
        self._teach(partial(wording.hint_lesson, found, self._asked))

    def _show_verdict(self, finding: Finding) -> None:
        self._teach(lambda: wording.titled(finding, Pointer()))

    def _teach(self, lesson: Callable[[], Lesson]) -> None:
        self._slow_lesson.cancel()
        self._lesson = lesson
        self._speak()
        # A long text takes room from a board that scrolls, so wait until it has.
        self._scroll.start(_LAYOUT_MS)

    def _show_focus(self) -> None:
        if self._lesson and (focus := self._lesson().focus):
            self._board.reveal(focus)

    def _forget_lesson(self) -> None:
        self._lesson_question.drop()
        self._slow_lesson.cancel()
        self._lesson, self._hint, self._asked = None, None, 0
        self._speak()

    def _speak(self) -> None:
        lesson = self._lesson() if self._lesson else Lesson(self._odds_note(), {})
        self._say("" if self._game.paused else lesson.text)
        self.odds.make_way(bool(lesson.marks))
        self.marks.show(lesson.marks)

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
        self._legend = partial(wording.odds_legend, common, solution.exact)
        self.odds.show(solution.probabilities, common)
        self._speak()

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


def _thinking() -> Lesson:
    return Lesson(_("Thinking…"), {})
