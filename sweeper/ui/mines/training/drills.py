"""The Drills window: the table of shapes or a round in play, beside the picture of the shape."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from tkinter import ttk

from sweeper.i18n import _
from sweeper.mines.coach import Shape
from sweeper.mines.drills import (
    LONGEST_MS,
    ROUND,
    Course,
    Drill,
    Try,
    form_of,
    make_drill,
    missed_shape,
)
from sweeper.storage.history import History, training
from sweeper.storage.history.statistics import recent_losses
from sweeper.text.metrics import seconds
from sweeper.text.training import advice, goal, introduction, score
from sweeper.ui.kit import LatestOnly, Paragraph, Timer, sizing, when_destroyed
from sweeper.ui.mines.training.quiz import Quiz, Stage
from sweeper.ui.mines.training.shapes import CARD_TEXT_WIDTH, CARD_WIDTH, ShapeCard, ShapeTable
from sweeper.ui.play.session import fresh_seed
from sweeper.ui.services.services import Services
from sweeper.ui.services.study import Study

# These are in pixels at 100% scaling.
_WIDTH, _HEIGHT = 480, 580
_AROUND_TABLE = 180
_MARGIN = 16
_PICTURE_CELL, _SMALL_PICTURE_CELL = 40, 28
_TEXT_WIDTH = _WIDTH - _MARGIN - 6
_SIDE = CARD_WIDTH + 2 * _MARGIN

# Making the next drill would slow the painting of this one, so it starts a little later.
_AFTER_PAINT_MS = 30

_LOSSES = 20


class Drills(Quiz):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.course = Course()
        self.chosen: Shape | None = Shape.SINGLE
        """None stands for the mixed round."""
        self.tries: list[Try] = []
        self._player_chose = False
        self._round: list[Shape] = []
        """This is empty between rounds."""
        self._drills: list[Drill] = []
        """These are made ahead of the player, so that a slow one is ready by its turn."""
        self._maker, self._rng = LatestOnly(self.solver), Random(fresh_seed())
        self._make_later = Timer(self, self._make_next)
        self._losses = Study(self, services, missed_shape, self._suggest)
        self._result: Callable[[], tuple[str, str]] | None = None
        self.bind("<Escape>", lambda _event: self.end_round() if self._round else self.close())
        when_destroyed(self, services.saver.stored.add(self.load))
        self.load()

    @property
    def _missed(self) -> Counter[Shape]:
        """Count the recent games that each shape cost, once all of them are judged."""
        return Counter(filter(None, self._losses.results.values()) if self._losses.done else ())

    def load(self) -> None:
        def read(history: History) -> tuple[Course, list[int]]:
            losses = recent_losses(history, self.player, _LOSSES)
            return training.course_of(history, self.player), losses

        # During a round, the course in memory is newer than the one in the history.
        if not self._round:
            self.services.consult(read, self._loaded, window=self)

    def choose(self, shape: Shape | None) -> None:
        self._player_chose = True
        if not self._round:
            self.chosen = shape
            self._show_choice()

    def accept(self) -> None:
        """Start a round."""
        if not self._round:
            self._player_chose = True
            shape, self._passed_before = self.chosen, set(self.course.passed)
            self._round = [shape] * ROUND if shape else self.course.mixed_round(self._rng)
            self.tries, self._drills = [], []
            self._make_next()

    def end_round(self) -> None:
        self._maker.drop()
        course, shape, form = self.course, self.chosen, form_of(self.tries)
        gained = sorted(course.passed - self._passed_before)
        upcoming = course.suggestion(self._missed)
        words = partial(advice, course, shape, gained, upcoming)
        self._result = (lambda: (score(form), words())) if form.tries else None
        self._round = []
        self.chosen = upcoming if gained and shape else shape
        self.stop_asking()
        self.load()

    def _loaded(self, answer: tuple[Course, list[int]]) -> None:
        course, losses = answer
        if not self._round:
            # The saver may still be holding the latest tries.
            self.course = max(course, self.course, key=lambda c: sum(map(len, c.tries.values())))
        self._losses.turn_to(losses)
        self._suggest()

    def _suggest(self) -> None:
        if not self._player_chose:
            self.chosen = self.course.suggestion(self._missed)
        if not self._round:
            self._show_choice()

    # A round

    def _make_next(self) -> None:
        if coming := self._round[len(self._drills) :]:
            self._maker.ask(partial(make_drill, coming[0], self._rng), self._made)

    def _made(self, drill: Drill) -> None:
        self._drills.append(drill)
        self.ask_next()
        self._make_later.start(_AFTER_PAINT_MS)

    def ask_next(self) -> None:
        done = len(self.tries)
        if done == ROUND:
            self.end_round()
        elif self.waiting and done < len(self._drills):
            found = done and self.stage == Stage.SOLVED
            drill = self._drills[done]
            self.ask(drill, lambda: _("{number} of {total}", number=done + 1, total=ROUND))
            if self._card.shape != self.chosen:
                self._card.turn_to(self.chosen)
            if found:
                self.panel.footer.notify(_praise(self.tries[-1]), "good")

    def judged(self, solved: bool, time_ms: int) -> None:
        shape = self.drill.reason.last.shape
        one = Try(shape, time.time_ns() // 1_000_000, min(time_ms, LONGEST_MS), solved)
        self.tries.append(one)
        self.course.add(one)
        self.services.saver.write(partial(training.add_try, player=self.player, one=one))
        self._show_score()
        if not solved:
            self._card.turn_to(shape)

    # The widgets

    def build(self, body: ttk.Frame) -> None:
        theme, px = self.theme, self.theme.px
        self.set_title(_("Drills"))
        room_width, room_height = sizing.room(theme, self)
        width, height = min(px(_WIDTH), room_width - px(_SIDE)), min(px(_HEIGHT), room_height)
        main = ttk.Frame(body, width=width, height=height)
        side = ttk.Frame(body, width=px(_SIDE), padding=px(_MARGIN))
        side.pack(side="right", fill="y")
        main.pack(fill="both", expand=True)
        for frame in (main, side):
            frame.pack_propagate(False)
        cell = _PICTURE_CELL if height == px(_HEIGHT) else _SMALL_PICTURE_CELL
        self._card = ShapeCard(side, theme, self.services.skin, self.chosen, cell)
        if self.asking:
            self.build_board(main, beside=px(_SIDE))
            self._build_round(side)
        else:
            self._build_table(main, side, height - px(_AROUND_TABLE))
        self._card.pack(fill="x")
        self.minsize(width + px(_SIDE), height)

    def _build_round(self, side: ttk.Frame) -> None:
        keys = _("Arrows move, Space opens and F flags. H gives a hint, S the answer, and N skips.")
        legend = Paragraph(side, self.theme, CARD_TEXT_WIDTH, keys, "Small.TLabel")
        legend.pack(side="bottom", fill="x")
        # End Round stays clear of where Start was, so that a double click on Start misses it.
        end = ttk.Button(side, text=_("End Round"), command=self.end_round)
        end.pack(side="bottom", fill="x", pady=self.theme.px(8))
        self._score = ttk.Label(side, style="Bold.TLabel")
        self._score.pack(side="bottom", fill="x")
        self._show_score()

    def _show_score(self) -> None:
        self._score["text"] = score(form_of(self.tries)) if self.tries else ""

    def _build_table(self, main: ttk.Frame, side: ttk.Frame, height: int) -> None:
        theme, px = self.theme, self.theme.px
        main["padding"] = (px(_MARGIN), px(_MARGIN), 0, px(_MARGIN))
        heading = self._result()[0] if self._result else _("Drills")
        ttk.Label(main, text=heading, style="Heading.TLabel").pack(fill="x")
        self._advice = Paragraph(main, theme, _TEXT_WIDTH)
        self._advice.pack(fill="x", pady=px(6))
        self._legend = ttk.Label(main, style="Small.TLabel")
        self._legend.pack(side="bottom", fill="x")
        self.table = self.first_focus = ShapeTable(main, theme, height, self.choose)
        self.table.pack(fill="both", expand=True, pady=px(4))
        for sequence in ("<space>", "<Double-ButtonRelease-1>"):
            self.table.bind(sequence, lambda _event: self.accept())
        text = _("Start {n} Drills", n=ROUND)
        start = ttk.Button(side, text=text, command=self.accept, style="Accent.TButton")
        start.pack(side="bottom", fill="x")
        self._goal = Paragraph(side, theme, CARD_TEXT_WIDTH, style="Muted.TLabel")
        self._goal.pack(side="bottom", fill="x", pady=px(8))
        self._show_choice()

    def _show_choice(self) -> None:
        self._advice.show(self._result()[1] if self._result else introduction(self._missed))
        self.table.show(self.course, self.chosen, self.course.suggestion(self._missed))
        legend = _("An arrow leads from your first {tries} tries to your last.", tries=ROUND)
        has_arrows = any(len(self.course.trend(shape)) > 1 for shape in Shape)
        self._legend["text"] = legend if has_arrows else ""
        self._card.turn_to(self.chosen)
        self._goal.show(goal(self.chosen) if self.chosen else "")


def _praise(one: Try) -> str:
    if one.solved:
        return _("Right, in {time}.", time=seconds(one.time_ms, 1))
    return _("Right, but only a first try without help counts.")
