"""The review beside a replay: a summary, marks on the seek bar, and the lesson of each mark."""

import time
import tkinter as tk
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.mines import Kind, Minesweeper, Replay
from sweeper.mines.coach import LOSSES, MARKED, Cause, Finding, Review, Verdict, findings, summarise
from sweeper.platforms.windowing import Key
from sweeper.text.marker import Explanation, Marker
from sweeper.text.verdicts import finding_name, judgement, summary, waste_lesson
from sweeper.ui.kit import Paragraph, Timer, Tooltip, Worker
from sweeper.ui.mines.coach.figures import TimeSplit
from sweeper.ui.mines.coach.walkthrough import Walkthrough
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.play import playback
from sweeper.ui.play.footer import Action
from sweeper.ui.play.playback import ReplayWindow

# The solver's worker also answers hints, so a long review takes turns with them.
_TURN_SECONDS = 0.1

WIDTH = 290
"""This is in pixels at 100% scaling."""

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


class Reviewer:
    """This works out a review in the background, and can be stopped and taken up again."""

    def __init__(
        self, window: tk.Misc, solver: Worker, game: Minesweeper, changed: Callable[[], object]
    ) -> None:
        self.review: Review | None = None
        """This is None until every move is judged."""
        self.marked: list[Finding] = []
        """These are the findings so far that are worth a comment."""
        self.stopped = False
        self._window, self._solver, self._game, self._changed = window, solver, game, changed
        self._coming = findings(game)
        self._found: list[Finding] = []
        self._working = False
        # A busy thread slows every call to Tk, so the window is built first.
        Timer(window, self._work).when_idle()

    @property
    def moves_judged(self) -> int:
        return bisect_left(self._game.changes, self._found[-1].place) + 1 if self._found else 0

    def stop_or_continue(self) -> None:
        self.stopped = not self.stopped
        self._work()
        self._changed()

    def _work(self) -> None:
        if not (self._working or self.stopped or self.review):
            self._working = True
            self._solver.submit(self._take_turn, self._turn_taken)

    def _take_turn(self) -> tuple[list[Finding], Review | None]:
        """This runs on the solver's worker."""
        until = time.perf_counter() + _TURN_SECONDS
        found = []
        for finding in self._coming:
            found.append(finding)
            if time.perf_counter() > until:
                return found, None
        return found, summarise(self._game, self._found + found)

    def _turn_taken(self, answer: tuple[list[Finding], Review | None]) -> None:
        self._working = False
        if self._window.winfo_exists():
            found, self.review = answer
            self._found += found
            self.marked += [finding for finding in found if finding.verdict in MARKED]
            self._changed()
            self._work()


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
        self.reviewer = Reviewer(window, solver, replay.final, self._show_review)
        self.marked = self.reviewer.marked
        self.chosen: int | None = None
        """This is the place in `marked` of the finding on show."""
        self.shows_waste = False
        self._window = window
        self._replay = replay
        self._go_to = go_to
        self._player = player
        self._on_show: object = None
        self._game = replay.final
        self._follow = Timer(window, self._follow_replay)

    def build(self, parent: ttk.Frame, board: BoardView, *, roomy: bool) -> ttk.Frame:
        """The window packs the frame, and calls this again after a change of skin or language."""
        theme = self._window.theme
        px, palette = theme.px, theme.palette
        self._board = board
        frame = ttk.Frame(parent)
        self._summary = Paragraph(frame, theme, WIDTH - 6, style="Small.TLabel")
        self._summary.pack(fill="x", pady=px(4))
        self._stop = ttk.Button(frame, command=self.reviewer.stop_or_continue)
        self._legend = tk.Canvas(frame, width=1, height=1, highlightthickness=0)
        self._legend.configure(background=palette.window)
        self._legend.pack(fill="x")
        self._row = row = ttk.Frame(frame)
        row.pack(fill="x", pady=px(4))
        self._back = self._button("‹", _("Previous comment (B)"), -1)
        self._back.pack(side="left")
        self._next = self._button("›", _("Next comment (N)"), 1)
        self._next.pack(side="right")
        self._place = ttk.Label(row, anchor="center")
        self._place.pack(fill="both", expand=True)
        # A fixed height keeps the buttons near the text, and in one place from step to step.
        lesson = ttk.Frame(frame, height=px(150))
        lesson.pack(fill="x", pady=(0, px(4)))
        lesson.pack_propagate(False)
        self._actions = ttk.Frame(lesson)
        self._actions.pack(side="bottom", fill="x", pady=(px(4), 0))
        box = ttk.Frame(lesson, style="Panel.TFrame", padding=px(8 if roomy else 4))
        box.pack(fill="both", expand=True)
        self._waste = ttk.Button(self._actions, text=_("Wasted Clicks"), command=self.toggle_waste)
        self._waste.pack(side="left")
        Tooltip(theme, self._waste, lambda _x, _y: _("Shows where clicks were wasted (C)"))
        self._buttons = [ttk.Button(self._actions, width=-5) for _each in ("back", "forward")]
        self.text = Paragraph(box, theme, WIDTH - 20, style="Panel.TLabel")
        self.text.pack(fill="x")
        # On a low screen, the split takes the place of the lesson while there is none.
        self._roomy = roomy
        self.split = TimeSplit(frame if roomy else box, theme, px(WIDTH if roomy else WIDTH - 8))
        self.split["background"] = palette.window if roomy else palette.panel
        if roomy:
            self.split.pack(fill="x", pady=(px(6), 0))
        self.walkthrough = Walkthrough(board, self._say)
        self._on_show = None
        self._show_review()
        return frame

    def replay_moved(self) -> None:
        self._follow.when_idle()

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
        if not self.marked:
            return
        count = self._replay.count
        if self.chosen is not None and count <= self.marked[self.chosen].place:
            place = self.chosen + direction
        else:
            place = self._first_from(count) - (direction < 0)
        self.choose(place % len(self.marked))

    def choose(self, place: int) -> None:
        self.chosen, self.shows_waste = place, False
        self._go_to(self._moment(self.marked[place]))
        self._show_lesson()

    def toggle_waste(self) -> None:
        """The wasted clicks are shown on the board as the game left it."""
        if self.reviewer.review:
            self.chosen, self.shows_waste = None, not self.shows_waste
            self._go_to(len(self._game.record.moves))
            self._show_lesson()

    # Following the replay

    def _first_from(self, count: int) -> int:
        return bisect_left(self.marked, count, key=lambda finding: finding.place)

    def _moment(self, finding: Finding) -> int:
        """Count the moves that lead up to a finding. A hesitation is shown as it begins."""
        if finding.verdict == Verdict.HESITATION:
            return self._change_before(finding) + 1
        # A cell that is held down looks like an open one, so stop before the button went down.
        moves, moment = self._game.record.moves, finding.place
        for place in reversed(range(finding.place)):
            if moves[place].kind in (Kind.PRESS, Kind.PRESS_BLOCK):
                moment = place
            elif moves[place].kind != Kind.POINT:
                break
        return moment

    def _change_before(self, finding: Finding) -> int:
        changes = self._game.changes
        place = bisect_left(changes, finding.place)
        return changes[place - 1] if place else -1

    def _fits(self, place: int) -> bool:
        """Whether the board shows the position that a mark is about, or the loss that followed."""
        finding, count = self.marked[place], self._replay.count
        return self._change_before(finding) < count <= finding.place + finding.fatal

    def _follow_replay(self) -> None:
        if self.shows_waste and self._replay.count == len(self._game.record.moves):
            return
        chosen = None
        if self.marked and not self._window.playback.playing:
            ahead = min(self._first_from(self._replay.count), len(self.marked) - 1)
            places = [ahead] if self.chosen is None else [self.chosen, ahead]
            chosen = next(filter(self._fits, places), None)
        if chosen is not None or self.chosen is not None or self.shows_waste:
            self.chosen, self.shows_waste = chosen, False
            self._show_lesson()

    # Widgets

    def _button(self, text: str, tip: str, direction: int) -> ttk.Button:
        button = ttk.Button(self._row, text=text, width=2, command=partial(self.jump, direction))
        Tooltip(self._window.theme, button, lambda _x, _y: tip)
        return button

    def _show_review(self) -> None:
        reviewer = self.reviewer
        if review := reviewer.review:
            lines = summary(review)
            if review.verdict in LOSSES:
                lines.insert(0, _("Verdict: {name}", name=finding_name(review.findings[-1])))
            self._summary.show("\n".join(lines))
            self._stop.pack_forget()
            self.split.show(review.time_spent)
        else:
            done, total = reviewer.moves_judged, len(self._game.changes)
            self._summary.show(_("{done} of {total} moves judged.", done=done, total=total))
            self._stop["text"] = _("Go On Judging") if reviewer.stopped else _("Stop Judging")
            self._stop.pack(before=self._legend, anchor="w", pady=(0, self._window.theme.px(6)))
        self._window.playback.set_marks([self._mark(*entry) for entry in enumerate(self.marked)])
        for button in (self._back, self._next):
            button.state(["!disabled" if self.marked else "disabled"])
        self._waste.state(["!disabled" if review else "disabled"])
        self._draw_legend()
        self._show_lesson()
        self._follow.when_idle()

    def _mark(self, place: int, finding: Finding) -> playback.SeekMark:
        name = finding_name(finding)
        at = finding.move.time - finding.waited_ms
        return playback.SeekMark(at, *_LOOKS[finding.cause], name, partial(self.choose, place))

    def _draw_legend(self) -> None:
        theme, legend = self._window.theme, self._legend
        px, line = theme.px, theme.line_height(theme.small) + theme.px(1)
        counts = Counter(finding.cause for finding in self.marked)
        names = {finding.cause: finding_name(finding) for finding in self.marked}
        legend.delete("all")
        legend["height"] = max(line * -(-len(counts) // 2), 1)
        for place, cause in enumerate(filter(counts.get, _LOOKS)):
            shape, tone = _LOOKS[cause]
            x, y = px(7) + place % 2 * px(WIDTH / 2), (place // 2 + 0.5) * line
            points = playback.outline(shape, (x, y), px(6))
            legend.create_polygon(points, fill=getattr(theme.palette, tone))
            text = f"{names[cause]} × {counts[cause]}"
            ink = theme.palette.text
            legend.create_text(x + px(11), y, text=text, anchor="w", font=theme.small, fill=ink)

    def _show_lesson(self) -> None:
        """A lesson that is on show already stays at its step."""
        wanted = (self.chosen, self.shows_waste, self._replay.game, self._replay.count)
        if self.shows_waste and (review := self.reviewer.review):
            lesson = waste_lesson(review.wasted, Marker())._replace(focus=None)
            self.walkthrough.start(lambda: Explanation(lesson))
        elif self.chosen is None:
            self.walkthrough.clear()
        elif wanted != self._on_show:
            finding, before = self.marked[self.chosen], None
            if self._replay.count > finding.place:
                before = Minesweeper.from_record(self._game.record, self._moment(finding))
            self.walkthrough.start(lambda: judgement(finding, Marker(self._player)), before)
        else:
            self.walkthrough.turn_to(self.walkthrough.page)
        self._on_show = wanted

    def _say(self, text: str, actions: Sequence[Action], title: str) -> None:
        count = len(self.marked)
        if self.chosen is None:
            self._place["text"] = plural(count, "One comment", "{n} comments")
        else:
            place = _("Comment {place} of {count}", place=self.chosen + 1, count=count)
            self._place["text"] = title or place
        self.text.show(text or self._advice())
        self.text["style"] = "Panel.TLabel" if text else "Panel.Muted.TLabel"
        if text and not self._roomy:
            self.split.place_forget()
        elif not self._roomy:
            self.split.place(relwidth=1, relheight=1)
        if text:
            self._board.delete("pointer")  # Its trail would cross the numbers out.
        # The last action stays on one button, so that the keyboard's focus stays on it too.
        back, forward = self._buttons
        for button, action in ((forward, actions[-1:]), (back, actions[:-1])):
            if action:
                button.configure(text=action[0].label, command=action[0].run)
                button.pack(side="right", padx=(self._window.theme.px(4), 0))
            else:
                button.pack_forget()

    def _advice(self) -> str:
        if self.marked:
            return _("Click › above, or press N, to go to the next comment.")
        return _("Nothing to point out: every move was sound.") if self.reviewer.review else ""
