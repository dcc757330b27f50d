"""Shows one sentence with its marks on a board, and on request the reason step by step."""

from collections.abc import Callable, Sequence
from functools import partial

from sweeper.i18n import _
from sweeper.mines import Minesweeper
from sweeper.text.marker import Explanation, Lesson
from sweeper.ui.mines.coach.overlays import MarksOverlay
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.play.footer import Action

Say = Callable[[str, Sequence[Action], str], object]
"""This shows a sentence, its buttons and a title, as `Footer.say` does."""


class Walkthrough:
    def __init__(self, board: BoardView, say: Say) -> None:
        self.marks = MarksOverlay(board)
        self.page = 0
        """0 is the brief sentence. The nudges come before it, and the steps after it."""
        self._board, self._say = board, say
        self._explain: Callable[[], Explanation] | None = None
        self._explanation: Explanation | None = None
        self._before: Minesweeper | None = None
        self._after: Minesweeper | None = None
        board.theme.watch(board, self._reword)

    @property
    def has_steps(self) -> bool:
        return bool(self._explanation and self._explanation.steps)

    def start(self, explain: Callable[[], Explanation], before: Minesweeper | None = None) -> None:
        """`explain` is called again after a change of language.

        While the steps are on show, the board shows the game `before` in place of its own.
        """
        self._show_before(False)
        self._explain, self._explanation, self._before = explain, explain(), before
        self.turn_to(-len(self._explanation.nudges))

    def clear(self) -> None:
        self._show_before(False)
        self._explain = self._explanation = self._before = None
        self.page = 0
        self.marks.show({})
        self._say("", (), "")

    def forward(self) -> None:
        """After the last step comes the brief sentence again."""
        if self._explanation:
            self.turn_to(self.page + 1 if self.page < len(self._explanation.steps) else 0)

    def why(self) -> None:
        """Go to the next step of the reason, skipping any nudges."""
        self.page = max(self.page, 0)
        self.forward()

    def turn_to(self, page: int) -> None:
        self.page = page
        if (lesson := self._show_lesson()) and lesson.focus:
            self._board.reveal(lesson.focus)

    def _reword(self) -> None:
        if self._explain:
            self._explanation = self._explain()
            self._show_lesson()

    def _show_lesson(self) -> Lesson | None:
        if self._explanation is None:
            return None
        brief, steps, nudges = self._explanation
        lesson = [*nudges, brief, *steps][len(nudges) + self.page]
        self._show_before(self.page > 0)
        self.marks.show(lesson.marks)
        self._say(lesson.text, self._actions(len(steps)), self._title(len(steps)))
        return lesson

    def _title(self, steps: int) -> str:
        if self.page <= 0:
            return ""
        if steps == 1:
            return _("The reason")
        return _("Step {number} of {steps}", number=self.page, steps=steps)

    def _actions(self, steps: int) -> list[Action]:
        if self.page < 0:
            return [Action(_("Tell Me More"), self.forward, _("Gives a little more away (H)"))]
        if self.page == 0:
            why = Action(_("Why?"), self.forward, _("Goes through the reason step by step (W)"))
            return [why] if steps else []
        back = Action(_("Back"), partial(self.turn_to, self.page - 1))
        if self.page == steps:
            done = Action(_("Done"), self.forward)
            return [back, done] if steps > 1 else [done]
        return [back, Action(_("Next Step"), self.forward, _("The next step (W)"))]

    def _show_before(self, wanted: bool) -> None:
        board = self._board
        if self._before and wanted and board.game is not self._before:
            self._after = board.game
            board.follow(self._before)
        elif self._after and not wanted:
            # By now the board may have been given a new game, which must stay.
            if board.game is self._before:
                board.follow(self._after)
            self._after = None
