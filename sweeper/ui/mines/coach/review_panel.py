"""The review beside a replay: a summary, marks on the seek bar, and the lesson of each mark."""

import time
import tkinter as tk
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sweeper.i18n import _
from sweeper.mines.analysis.review import MARKED, Finding, Review, findings, summarise
from sweeper.mines.moves import Kind
from sweeper.mines.replay import Replay
from sweeper.states import State
from sweeper.text import wording
from sweeper.text.lesson import Pointer
from sweeper.ui.kit import playback
from sweeper.ui.kit.replay_window import ReplayWindow
from sweeper.ui.kit.system import Key
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import Tooltip
from sweeper.ui.kit.worker import Worker
from sweeper.ui.mines.coach.marks import Marks
from sweeper.ui.mines.view.board import BoardView

_LOOKS = {
    "wrong-flag": ("wedge", "bad"),
    "known-mine": ("square", "bad"),
    "needless-guess": ("triangle", "warning"),
    "forced-guess": ("diamond", "accent"),
    "hesitation": ("bar", "muted"),
}
# The solver's worker also answers hints, so a long review takes turns with them.
_TURN_SECONDS = 0.1


class ReviewPanel:
    def __init__(
        self, window: ReplayWindow, solver: Worker, replay: Replay, go_to: Callable[[int], object]
    ) -> None:
        """Made once, before the window's widgets. `go_to` pauses after a number of moves."""
        self.review: Review | None = None
        self.marked: list[Finding] = []
        self.chosen: int | None = None
        """Which of `marked` is being shown."""
        self.stopped = False
        self._window = window
        self._solver = solver
        self._replay = replay
        self._go_to = go_to
        self._game = replay.final
        self._coming = findings(self._game)
        self._found: list[Finding] = []
        self._working = False
        self._follow = Timer(window, self._follow_replay)
        # A busy thread slows every call to Tk, so the window is built first.
        Timer(window, self._work).when_idle()

    def build(self, parent: ttk.Frame, board: BoardView) -> ttk.Frame:
        """Called again after a change of skin or language. The window packs the frame."""
        theme = self._window.theme
        px, palette = theme.px, theme.palette
        self._board = board
        self.marks = Marks(board)
        frame = ttk.Frame(parent)
        self._heading = ttk.Label(frame, style="Heading.TLabel", wraplength=parent["width"])
        self._heading.pack(fill="x")
        self._summary = ttk.Label(frame, style="Muted.TLabel", wraplength=parent["width"])
        self._summary.pack(fill="x", pady=(px(2), px(6)))
        self._stop = ttk.Button(frame, command=self.stop_or_continue)
        self._legend = tk.Canvas(frame, width=1, height=1, highlightthickness=0)
        self._legend.configure(background=palette.window)
        self._legend.pack(fill="x")
        self._row = row = ttk.Frame(frame)
        row.pack(fill="x", pady=px(6))
        self._back = self._button("‹", _("Previous mark (B)"), -1)
        self._back.pack(side="left")
        self._next = self._button("›", _("Next mark (N)"), 1)
        self._next.pack(side="right")
        self._place = ttk.Label(row, anchor="center")
        self._place.pack(fill="both", expand=True)
        self.text = tk.Text(frame, width=1, height=1, wrap="word", font=theme.body, cursor="")
        self.text.configure(borderwidth=0, highlightthickness=0, padx=px(10), pady=px(8))
        self.text.configure(background=palette.panel, foreground=palette.text, spacing2=px(2))
        self.text.tag_configure("title", font=theme.bold, spacing3=px(4))
        self.text.tag_configure("quiet", foreground=palette.muted)
        self._scroll = ttk.Scrollbar(self.text, command=self.text.yview, takefocus=False)
        self.text.configure(yscrollcommand=self._scrolled)
        self.text.pack(fill="both", expand=True, pady=(0, px(4)))
        self._show_review()
        return frame

    def replay_moved(self) -> None:
        self._follow.when_idle()

    def key(self, key: Key) -> None:
        """A key that the playback controls have no use for."""
        if direction := {"n": 1, "b": -1}.get(key.shortcut):
            self.jump(direction)

    def jump(self, direction: int) -> None:
        """To the next mark, or to the one before. After the last comes the first."""
        if not self.marked:
            return
        count = self._replay.count
        if self.chosen is not None and count <= self.marked[self.chosen].place:
            place = self.chosen + direction
        else:
            place = self._first_from(count) - (direction < 0)
        self.choose(place % len(self.marked))

    def choose(self, place: int) -> None:
        self.chosen = place
        self._go_to(self._moment(self.marked[place]))
        self._show_lesson()

    def stop_or_continue(self) -> None:
        self.stopped = not self.stopped
        self._work()
        self._show_review()

    # Working it out

    def _work(self) -> None:
        if not (self._working or self.stopped or self.review):
            self._working = True
            self._solver.submit(self._take_turn, self._turn_taken)

    def _take_turn(self) -> tuple[list[Finding], Review | None]:
        """Runs on the solver's worker."""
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
            self._show_review()
            self._work()

    # Following the replay

    def _first_from(self, count: int) -> int:
        return bisect_left(self.marked, count, key=lambda finding: finding.place)

    def _moment(self, finding: Finding) -> int:
        """The moves played by then: a hesitation begins with the change before it."""
        if finding.verdict == "hesitation":
            return self._change_before(finding) + 1
        # Before the button went down, as a cell that is held looks like an open one.
        moves, moment = self._game.record.moves, finding.place
        for place in reversed(range(finding.place)):
            if moves[place].kind in ("press", "press-block"):
                moment = place
            elif moves[place].kind != Kind.POINT:
                break
        return moment

    def _change_before(self, finding: Finding) -> int:
        changes = self._game.changes
        place = bisect_left(changes, finding.place)
        return changes[place - 1] if place else -1

    def _fits(self, place: int) -> bool:
        """Whether the board shows the position that a mark is about. A loss leaves it in sight."""
        finding, count = self.marked[place], self._replay.count
        return self._change_before(finding) < count <= finding.place + finding.fatal

    def _follow_replay(self) -> None:
        chosen = None
        if self.marked and not self._window.playback.playing:
            ahead = min(self._first_from(self._replay.count), len(self.marked) - 1)
            chosen = next(
                (p for p in (self.chosen, ahead) if p is not None and self._fits(p)), None
            )
        if chosen is not None or self.chosen is not None:
            self.chosen = chosen
            self._show_lesson()

    # Widgets

    def _button(self, text: str, tip: str, direction: int) -> ttk.Button:
        button = ttk.Button(self._row, text=text, width=2, command=partial(self.jump, direction))
        Tooltip(self._window.theme, button, lambda _x, _y: tip)
        return button

    def _show_review(self) -> None:
        if self.review:
            name, lost = (
                _(wording.VERDICT_NAMES[self.review.verdict]),
                self._game.state == State.LOST,
            )
            self._heading["text"] = _("Verdict: {name}", name=name) if lost else name
            self._summary["text"] = "\n".join(wording.summary(self.review))
            self._stop.pack_forget()
        else:
            changes = self._game.changes
            done = bisect_left(changes, self._found[-1].place) + 1 if self._found else 0
            self._heading["text"] = _("Review stopped") if self.stopped else _("Reviewing…")
            self._summary["text"] = _(
                "{done} of {total} moves judged.", done=done, total=len(changes)
            )
            self._stop["text"] = _("Go On Reviewing") if self.stopped else _("Stop Reviewing")
            self._stop.pack(before=self._legend, anchor="w", pady=(0, self._window.theme.px(6)))
        self._window.playback.set_marks([self._mark(*entry) for entry in enumerate(self.marked)])
        for button in (self._back, self._next):
            button.state(["!disabled" if self.marked else "disabled"])
        self._draw_legend()
        self._show_lesson()
        self._follow.when_idle()

    def _mark(self, place: int, finding: Finding) -> playback.Mark:
        name = _(wording.MARK_NAMES[finding.verdict])
        at = finding.move.time - finding.waited_ms
        return playback.Mark(at, *_LOOKS[finding.verdict], name, partial(self.choose, place))

    def _draw_legend(self) -> None:
        theme, legend = self._window.theme, self._legend
        px, line = theme.px, theme.line_height() + theme.px(3)
        counts = Counter(finding.verdict for finding in self.marked)
        legend.delete("all")
        legend["height"] = max(line * len(counts), 1)
        for row, verdict in enumerate(sorted(counts, key=MARKED.index)):
            shape, tone = _LOOKS[verdict]
            middle = (px(7), (row + 0.5) * line)
            points = playback.outline(shape, middle, px(6))
            legend.create_polygon(points, fill=getattr(theme.palette, tone))
            text = f"{_(wording.MARK_NAMES[verdict])} × {counts[verdict]}"
            legend.create_text(
                px(22), middle[1], text=text, anchor="w", font=theme.body, fill=theme.palette.text
            )

    def _show_lesson(self) -> None:
        board, text = self._board, self.text
        text["state"] = "normal"
        text.delete("1.0", "end")
        if self.chosen is None:
            self._place["text"] = _("Marks: {count}", count=len(self.marked))
            text.insert("end", self._advice(), "quiet")
            self.marks.show({})
        else:
            finding = self.marked[self.chosen]
            lesson = wording.finding_lesson(finding, Pointer())
            self._place["text"] = _(
                "Mark {place} of {count}", place=self.chosen + 1, count=len(self.marked)
            )
            text.insert("end", _(wording.MARK_NAMES[finding.verdict]) + "\n", "title", lesson.text)
            self.marks.show(lesson.marks)
            board.delete("pointer")  # Its trail would cross the numbers out.
            board.reveal(lesson.focus or finding.cell)
        text["state"] = "disabled"

    def _advice(self) -> str:
        if self.marked:
            return _("Press N for the next mark, or click one above the seek bar.")
        return _("Nothing to point out: every move was sound.") if self.review else ""

    def _scrolled(self, first: float | str, last: float | str) -> None:
        """The scrollbar, and a stop for the Tab key, only where the text does not fit."""
        overflows = float(last) - float(first) < 1
        self._scroll.set(first, last)
        # Configuring the text makes it call here again, so that must wait for a real change.
        if overflows == bool(self._scroll.winfo_manager()):
            return
        if overflows:
            self._scroll.place(relx=1, relheight=1, anchor="ne", bordermode="outside")
        else:
            self._scroll.place_forget()
        self.text["takefocus"] = overflows
