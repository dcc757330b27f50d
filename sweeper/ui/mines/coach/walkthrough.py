"""Shows one sentence with its marks on a board, and on request the reason step by step."""

from collections.abc import Callable, Sequence
from functools import partial

from sweeper.i18n import _
from sweeper.mines import Minesweeper
from sweeper.text.hints import odds_legend
from sweeper.text.marker import Explanation, Lesson, remark
from sweeper.ui.mines.coach.overlay import Chances, Overlay
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.play.footer import Action

Say = Callable[[str, Sequence[Action], str], object]
"""This shows a sentence, its buttons and a title, as `Footer.say` does."""


class Walkthrough:
    """A walkthrough outlives its widgets, which a window makes anew for each skin and language."""

    def __init__(self, chances: Chances | None = None) -> None:
        self.chances = chances
        """These odds are on show while there is no lesson."""
        self.explain: Callable[[], Explanation] | None = None
        """The lesson is worded each time that it is shown, and so follows the language."""
        self._page = 0
        """0 is the brief sentence. The nudges come before it, and the steps after it."""
        self._before: Minesweeper | None = None

    def attach(self, board: BoardView, say: Say) -> None:
        self.overlay = Overlay(board)
        self._board, self._say, self._after = board, say, board.game
        board.theme.watch(board, self.show)
        self.show()

    @property
    def has_steps(self) -> bool:
        return bool(self._explanation().steps)

    def start(
        self, explain: Callable[[], Explanation] | None, before: Minesweeper | None = None
    ) -> None:
        """While the steps are on show, the board shows the game `before` in place of its own."""
        self._show_before(False)
        self.explain, self._before = explain, before
        self._turn_to(-len(self._explanation().nudges))

    def clear(self) -> None:
        self.start(None)

    def forward(self) -> None:
        """After the last step comes the brief sentence again."""
        self._turn_to(self._page + 1 if self._page < len(self._explanation().steps) else 0)

    def why(self) -> None:
        """Go to the next step of the reason, skipping any nudges."""
        self._page = max(self._page, 0)
        self.forward()

    def show(self) -> Lesson:
        brief, steps, nudges = self._explanation()
        lesson, chances = [*nudges, brief, *steps][len(nudges) + self._page], self.chances
        self._show_before(self._page > 0)
        self.overlay.show(lesson.marks, chances)
        legend = odds_legend(chances.common, chances.solution.exact) if chances else ""
        self._say(lesson.text or legend, *self._buttons_and_title(len(steps)))
        return lesson

    def _explanation(self) -> Explanation:
        return self.explain() if self.explain else remark("")

    def _turn_to(self, page: int) -> None:
        self._page = page
        if focus := self.show().focus:
            self._board.reveal(focus)

    def _buttons_and_title(self, steps: int) -> tuple[list[Action], str]:
        page, forward = self._page, self.forward
        if page < 0:
            return [Action(_("Tell Me More"), forward, _("Gives a little more away (H)"))], ""
        if page == 0:
            why = Action(_("Why?"), forward, _("Goes through the reason step by step (W)"))
            return [why] if steps else [], ""
        done = Action(_("Done"), forward)
        if steps == 1:
            return [done], _("The reason")
        back = Action(_("Back"), partial(self._turn_to, page - 1))
        onward = done if page == steps else Action(_("Next Step"), forward, _("The next step (W)"))
        return [back, onward], _("Step {number} of {steps}", number=page, steps=steps)

    def _show_before(self, wanted: bool) -> None:
        board = self._board
        if wanted and self._before and board.game is not self._before:
            self._after = board.game
            board.follow(self._before)
        elif not wanted and board.game is self._before:
            # A board that has been given a new game meanwhile keeps that.
            board.follow(self._after)
