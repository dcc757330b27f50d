"""The review beside a replay: a summary, marks on the seek bar, and the lesson of each mark."""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.mines import Minesweeper
from sweeper.mines.coach import (
    LOSSES,
    MARKED,
    Cause,
    Finding,
    Review,
    Verdict,
    findings,
    pressed_at,
    summarise,
)
from sweeper.mines.replay import Replay
from sweeper.platforms.windowing import Key
from sweeper.text.marker import Explanation, Marker
from sweeper.text.verdicts import finding_name, judgement, summary, waste_lesson
from sweeper.ui.kit import Paragraph, Timer, Worker
from sweeper.ui.mines.coach.figures import SIDE_WIDTH, Entry, Legend, time_split
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.play.footer import Action, Footer, Status, footer_height
from sweeper.ui.play.playback import ReplayWindow, SeekMark

# The solver's worker also answers hints, so a long review takes turns with them.
_TURN_SECONDS = 0.1

# Each cause has a shape and a colour on the seek bar. None stands for a hesitation.
_LOOKS = {
    Cause.WRONG_FLAG: ("wedge", "bad"),
    Cause.KNOWN_MINE: ("square", "bad"),
    Cause.NEEDLESS_GUESS: ("triangle", "warning"),
    Cause.SLIP: ("slash", "warning"),
    Cause.FORCED_GUESS: ("diamond", "accent"),
    Cause.UNCOUNTED_GUESS: ("diamond", "muted"),
    Cause.OPENING_GUESS: ("arrow", "muted"),
    None: ("bar", "muted"),
}


class ReviewPanel:
    def __init__(
        self,
        window: ReplayWindow,
        solver: Worker,
        replay: Replay,
        go_to: Callable[[int], object],
        player: str,
    ) -> None:
        """`go_to` pauses after a number of moves, and `player` is empty for the reader's game."""
        self._window, self._solver, self._go_to, self._player = window, solver, go_to, player
        self._replay, self._game = replay, replay.final
        self.walkthrough = Walkthrough()
        self.review: Review | None = None
        """This is None until every move is judged."""
        self._coming = findings(self._game)
        self._found: list[Finding] = []
        self._marked: list[Finding] = []
        """These are the findings so far that are worth a comment."""
        self._chosen: int | None = None
        """This is the place in `_marked` of the finding on show."""
        self._shown_at = 0
        """The lesson on show began after this many moves."""
        # A busy thread slows every call to Tk, so the window is built first.
        Timer(window, self._judge_more).when_idle()

    def build(self, side: ttk.Frame, board: BoardView) -> None:
        """The window calls this again after a change of skin or language."""
        theme, px = self._window.theme, self._window.theme.px
        self._summary = Paragraph(side, theme, SIDE_WIDTH - 6, style="Small.TLabel")
        self._summary.pack(fill="x", pady=px(4))
        self._legend = Legend(side, theme)
        self._legend.pack(fill="x")
        self.footer = Footer(side, theme)
        self.footer["height"] = footer_height(theme, px(SIDE_WIDTH))
        self.footer.pack(fill="x")
        self._side = side
        self.walkthrough.attach(board, self.footer.say)
        self._show_review()

    def key(self, key: Key) -> None:
        """Handle a key that the playback controls have no use for."""
        if direction := {"n": 1, "b": -1}.get(key.shortcut):
            self.jump(direction)
        elif key.shortcut == "w":
            self.walkthrough.why()
        elif key.shortcut == "c":
            self.toggle_waste()

    def jump(self, direction: int) -> None:
        """Go to the next mark, or to the one before. After the last comes the first."""
        if not self._marked:
            return
        count = self._replay.count
        if self._chosen is not None and count <= self._marked[self._chosen].place:
            place = self._chosen + direction
        else:
            place = self._first_from(count) - (direction < 0)
        self.choose(place % len(self._marked))

    def choose(self, place: int) -> None:
        self._go_to(self._moment(self._marked[place]))
        self._show_comment(place)

    def toggle_waste(self) -> None:
        """The wasted clicks are shown on the board as the game left it."""
        if review := self.review:
            was_shown = self.walkthrough.explain and self._chosen is None
            self._go_to(len(self._game.record.moves))
            self._show_comment(None)
            if not was_shown:
                self.walkthrough.start(
                    lambda: Explanation(waste_lesson(review.wasted, Marker())._replace(focus=None))
                )
                self._show_status()

    def follow_replay(self) -> None:
        """A replay at rest shows the comment on its position, or on the loss that followed it."""
        count, resting = self._replay.count, not self._window.playing
        if resting and self.walkthrough.explain and count == self._shown_at:
            return
        if resting and self._marked:
            place = min(self._first_from(count), len(self._marked) - 1)
            finding = self._marked[place]
            if self._change_before(finding) < count <= finding.place + finding.fatal:
                self._show_comment(place)
                return
        if self.walkthrough.explain:
            self._show_comment(None)

    # Judging

    def _judge_more(self) -> None:
        self._solver.submit(self._take_turn, self._turn_taken, window=self._window)

    def _take_turn(self) -> Review | None:
        """This runs on the solver's worker."""
        until = time.perf_counter() + _TURN_SECONDS
        for finding in self._coming:
            self._found.append(finding)
            if time.perf_counter() > until:
                return None
        return summarise(self._game, self._found)

    def _turn_taken(self, review: Review | None) -> None:
        self.review = review
        self._marked = [finding for finding in self._found if finding.verdict in MARKED]
        self._show_review()
        self.follow_replay()
        if not review:
            self._judge_more()

    # The places of the findings

    def _first_from(self, count: int) -> int:
        return bisect_left(self._marked, count, key=lambda finding: finding.place)

    def _moment(self, finding: Finding) -> int:
        """Count the moves that lead up to a finding. A hesitation is shown as it begins."""
        if finding.verdict == Verdict.HESITATION:
            return self._change_before(finding) + 1
        # A cell that is held down looks like an open one, so stop before the button went down.
        return pressed_at(self._game.record.moves, finding.place)

    def _change_before(self, finding: Finding) -> int:
        changes = self._game.changes
        place = bisect_left(changes, finding.place)
        return changes[place - 1] if place else -1

    # The widgets

    def _show_review(self) -> None:
        theme, changes = self._window.theme, self._game.changes
        if review := self.review:
            lines = summary(review)
            if review.verdict in LOSSES:
                lines.insert(0, _("Verdict: {name}", name=finding_name(review.findings[-1])))
            if self._game.time_ms:
                time_split(self._side, theme, review.time_spent)
        else:
            done = bisect_left(changes, self._found[-1].place) + 1 if self._found else 0
            lines = [_("{done} of {total} moves judged.", done=done, total=len(changes))]
        self._summary.show("\n".join(lines))
        marks = []
        for place, finding in enumerate(self._marked):
            at, choose = finding.move.time - finding.waited_ms, partial(self.choose, place)
            marks.append(SeekMark(at, *_LOOKS[finding.cause], finding_name(finding), choose))
        self._window.set_marks(marks)
        counts = Counter((mark.shape, mark.tone, mark.text) for mark in marks)
        self._legend.show(
            [
                Entry(shape, getattr(theme.palette, tone), f"{name} × {count}")
                for (shape, tone, name), count in counts.most_common()
            ]
        )
        self._show_status()

    def _show_comment(self, place: int | None) -> None:
        self._chosen, self._shown_at = place, self._replay.count
        if place is None:
            self.walkthrough.clear()
        else:
            finding, before = self._marked[place], None
            if self._replay.count > finding.place:
                before = Minesweeper.from_record(self._game.record, self._moment(finding))
            self.walkthrough.start(lambda: judgement(finding, Marker(self._player)), before)
        self._show_status()

    def _show_status(self) -> None:
        count, actions = len(self._marked), []
        headline = plural(count, "One comment", "{n} comments")
        advice = _("Nothing to point out: every move was sound.") if self.review else ""
        if count:
            advice = _("Each mark on the seek bar has a comment.")
            actions.append(Action(_("Previous Comment"), partial(self.jump, -1), "B"))
            actions.append(Action(_("Next Comment"), partial(self.jump, 1), "N"))
        if self._chosen is not None:
            headline = _("Comment {place} of {count}", place=self._chosen + 1, count=count)
        if self.review:
            tip = _("Shows where clicks were wasted (C)")
            actions.append(Action(_("Wasted Clicks"), self.toggle_waste, tip))
        detail = "" if self.walkthrough.explain else advice
        self.footer.show(Status(headline, detail=detail, actions=actions))
