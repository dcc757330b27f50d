"""The Drills window: the table of shapes or a round in play, beside the picture of the shape."""

import time
import tkinter as tk
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random
from tkinter import ttk

from sweeper.i18n import _, plural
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
from sweeper.storage.players import Player
from sweeper.text.metrics import seconds
from sweeper.text.training import advice, goal, introduction, score
from sweeper.ui.kit import LatestOnly, Paragraph, Timer, sizing, when_destroyed
from sweeper.ui.mines.training.quiz import Question, Quiz, Stage, TrainingWindow
from sweeper.ui.mines.training.shapes import CARD_TEXT_WIDTH, CARD_WIDTH, ShapeCard, ShapeTable
from sweeper.ui.play.session import fresh_seed
from sweeper.ui.services.services import Services
from sweeper.ui.services.study import Study

# These are in pixels at 100% scaling.
_WIDTH, _HEIGHT = 480, 580
_LEAST_HEIGHT = 480
_MARGIN = 16
_PICTURE_CELL, _SMALL_PICTURE_CELL = 40, 28
_TEXT_WIDTH = _WIDTH - _MARGIN - 6
_SIDE = CARD_WIDTH + 2 * _MARGIN

# Making the next drill would slow the painting of this one, so it starts a little later.
_AFTER_PAINT_MS = 30

_LOSSES = 20


class Drills(TrainingWindow):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.course = Course()
        self.chosen: Shape | None = Shape.SINGLE
        """None stands for the mixed round."""
        self.tries: list[Try] = []
        self._started = self._player_chose = False
        self._coming: list[Shape] = []
        self._drills: list[Drill] = []
        """These are made for the round so far, one ahead of the player."""
        self._awaits_drill = False
        self._maker, self._rng = LatestOnly(self.solver), Random(fresh_seed())
        self._make_later = Timer(self, self._make_next)
        self._due = 0
        self._losses = Study(self, services, missed_shape, self._suggest)
        self._result: Callable[[], tuple[str, str]] | None = None
        self.bind("<Escape>", lambda _event: self.end_round() if self._started else self.close())
        when_destroyed(self, services.saver.stored.add(self.load))
        self.load()

    @property
    def _missed(self) -> Counter[Shape]:
        """Count the recent games that each shape cost, once all of them are judged."""
        return Counter(filter(None, self._losses.results.values()) if self._losses.done else ())

    def load(self) -> None:
        # During a round, the course in memory is newer than the one in the history.
        if not self._started:
            self.read(_read, self._loaded, (Course(), 0, list[int]()))

    def accept(self) -> None:
        self.start()

    def choose(self, shape: Shape | None) -> None:
        self._player_chose = True
        if shape != self.chosen and not self._started:
            self.chosen = shape
            self._show_choice()

    def start(self) -> None:
        if not self._started:
            self._started = self._player_chose = True
            shape, self._passed_before = self.chosen, set(self.course.passed)
            self._coming = [shape] * ROUND if shape else self.course.mixed_round(self._rng)
            self.tries, self._drills, self._awaits_drill = [], [], True
            self._make_next()

    def end_round(self) -> None:
        if self.quiz:
            self.quiz.close()
        self._make_later.cancel()
        self._maker.drop()
        course, shape, form = self.course, self.chosen, form_of(self.tries)
        gained = sorted(course.passed - self._passed_before)
        upcoming = course.suggestion(self._missed)
        words = partial(advice, course, shape, gained, upcoming)
        self._result = (lambda: (score(form), words())) if form.tries else None
        self.quiz, self._started = None, False
        self.chosen = upcoming if gained and shape else shape
        self.rebuild()
        self.load()

    def _loaded(self, answer: tuple[Course, int, list[int]]) -> None:
        course, self._due, losses = answer
        if not self._started:
            # The saver may still be holding the latest tries.
            self.course = max(course, self.course, key=lambda c: sum(map(len, c.tries.values())))
        self._losses.turn_to(losses)
        self._suggest()

    def _suggest(self) -> None:
        if not self._player_chose:
            self.chosen = self.course.suggestion(self._missed)
        if not self._started:
            self._show_choice()

    # A round

    def _make_next(self) -> None:
        if self._coming:
            self._maker.ask(partial(make_drill, self._coming.pop(), self._rng), self._made)

    def _made(self, drill: Drill) -> None:
        self._drills.append(drill)
        if self._awaits_drill:
            self._go_on()

    def _ask(self, drill: Drill) -> None:
        tries = self.tries
        place = partial(_place, len(tries) + 1)
        question = Question(drill, partial(self._judged, drill.shape), self._go_on, place)
        if self.quiz:
            found = self.quiz.stage == Stage.SOLVED
            self.quiz.ask(question)
            self._card.turn_to(self.chosen)
            if found:
                self.quiz.panel.footer.notify(_praise(tries[-1]), "good")
        else:
            self.quiz = Quiz(self, self.services, self.solver, question)
            self.rebuild()
        self._make_later.start(_AFTER_PAINT_MS)

    def _judged(self, shape: Shape, solved: bool, time_ms: int) -> None:
        one = Try(shape, time.time_ns() // 1_000_000, min(time_ms, LONGEST_MS), solved)
        self.tries.append(one)
        self.course.add(one)
        self.store(partial(training.add_try, one=one))
        self._show_results()
        if not solved:
            self._card.turn_to(shape)

    def _go_on(self) -> None:
        done = len(self.tries)
        self._awaits_drill = done == len(self._drills)
        if done == ROUND:
            self.end_round()
        elif not self._awaits_drill:
            self._ask(self._drills[done])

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
        if self.quiz:
            self._build_round(self.quiz, main, side)
        else:
            self._build_table(main, side)
        cell = _PICTURE_CELL if height == px(_HEIGHT) else _SMALL_PICTURE_CELL
        self._card = ShapeCard(side, theme, self.services.skin, self.chosen, cell)
        self._card.pack(fill="x")
        self.minsize(width + px(_SIDE), min(px(_LEAST_HEIGHT), height))
        if not self.quiz:
            self._show_choice()

    def _build_round(self, quiz: Quiz, main: ttk.Frame, side: ttk.Frame) -> None:
        px = self.theme.px
        quiz.build(main, beside=px(_SIDE)).pack(fill="both", expand=True)
        self.first_focus = quiz.panel.board
        keys = _("Arrows move, Space opens and F flags. H gives a hint, S the answer, and N skips.")
        legend = Paragraph(side, self.theme, CARD_TEXT_WIDTH, keys, "Small.TLabel")
        legend.pack(side="bottom", fill="x")
        # End Round stays clear of where Start was, so that a double click on Start misses it.
        end = ttk.Button(side, text=_("End Round"), command=self.end_round)
        end.pack(side="bottom", fill="x", pady=px(8))
        row = ttk.Frame(side)
        row.pack(side="bottom", fill="x")
        row.columnconfigure(tuple(range(ROUND)), weight=1, uniform="result")
        self._results = [tk.Label(row, font=self.theme.bold) for _drill in range(ROUND)]
        for column, label in enumerate(self._results):
            label.grid(row=0, column=column, sticky="we", padx=(px(3) * bool(column), 0))
        self._show_results()

    def _show_results(self) -> None:
        palette = self.theme.palette
        looks = [("✓", palette.good) if t.solved else ("×", palette.bad) for t in self.tries]
        looks += [("", palette.border)] * (ROUND - len(looks))
        for label, (sign, colour) in zip(self._results, looks, strict=True):
            label.configure(text=sign, background=colour, foreground=palette.window)

    def _build_table(self, main: ttk.Frame, side: ttk.Frame) -> None:
        theme, px = self.theme, self.theme.px
        main["padding"] = (px(_MARGIN), px(_MARGIN), 0, px(_MARGIN))
        heading = self._result()[0] if self._result else _("Drills")
        ttk.Label(main, text=heading, style="Heading.TLabel").pack(fill="x")
        self._advice = Paragraph(main, theme, _TEXT_WIDTH)
        self._advice.pack(fill="x", pady=px(6))
        self.table = self.first_focus = ShapeTable(main, theme, self.choose, self.start)
        self.table.pack(fill="both", expand=True, pady=(px(4), 0))
        self._legend = Paragraph(main, theme, _TEXT_WIDTH, style="Small.TLabel")
        self._legend.pack(fill="x", pady=(px(6), 0))
        self._retry = ttk.Button(main, command=self._practise_mistakes)
        text = _("Start {n} Drills", n=ROUND)
        start = ttk.Button(side, text=text, command=self.start, style="Accent.TButton")
        start.pack(side="bottom", fill="x")
        self._goal = Paragraph(side, theme, CARD_TEXT_WIDTH, style="Muted.TLabel")
        self._goal.pack(side="bottom", fill="x", pady=px(8))

    def _show_choice(self) -> None:
        self._advice.show(self._result()[1] if self._result else introduction(self._missed))
        self.table.show(self.course, self.chosen, self.course.suggestion(self._missed))
        self._card.turn_to(self.chosen)
        self._goal.show(goal(self.chosen) if self.chosen else "")
        legend = _(
            "The figures cover your last {tries} tries. The bars show your progress, oldest "
            "first, and are green where you met the goal.",
            tries=ROUND,
        )
        self._legend.show(legend if self.course.tried else "")
        self._retry["text"] = plural(
            self._due, "Practise One Earlier Mistake…", "Practise {n} Earlier Mistakes…"
        )
        if self._due:
            self._retry.pack(side="bottom", fill="x", pady=(self.theme.px(8), 0), before=self.table)
        else:
            self._retry.pack_forget()

    def _practise_mistakes(self) -> None:
        self.close()
        self.services.navigator.practise_mistakes(None)


def _read(history: History, player: Player) -> tuple[Course, int, list[int]]:
    due = training.due_mistakes(history, player, datetime.now())
    return training.course_of(history, player), len(due), recent_losses(history, player, _LOSSES)


def _praise(one: Try) -> str:
    if one.solved:
        return _("Right, in {time}.", time=seconds(one.time_ms, 1))
    return _("Right, but only a first try without help counts.")


def _place(number: int) -> str:
    return _("{number} of {total}", number=number, total=ROUND)
