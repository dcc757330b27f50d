"""The one next step that is offered after a game, when the player's history calls for one."""

import tkinter as tk
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines import LEVELS, Minesweeper, Rules
from sweeper.mines.coach import Cause, Shape, cause_of_loss
from sweeper.mines.drills import missed_shape
from sweeper.record import Record
from sweeper.storage.history import History, Scope
from sweeper.storage.history.rankings import levels
from sweeper.storage.history.statistics import recent_losses, results
from sweeper.storage.history.training import course_of
from sweeper.storage.players import Player
from sweeper.text.deductions import shape_name
from sweeper.text.metrics import LEVEL_NAMES
from sweeper.ui.kit import LatestOnly
from sweeper.ui.play.footer import Action
from sweeper.ui.services.players import consult
from sweeper.ui.services.saver import Outcome
from sweeper.ui.services.services import Services
from sweeper.ui.services.study import Study

_NEXT_LEVEL = {"beginner": "intermediate", "beginner8": "intermediate", "intermediate": "expert"}
_STEADY_WINS, _OF_LAST = 4, 5
_FORCED_IN_A_ROW = 3
_COSTLY_SHAPE, _OF_LOSSES = 3, 20
_AGAIN_AFTER = timedelta(14)

Step = Rules | Shape
"""A step is either a board to try or a shape to drill."""


class Loss(NamedTuple):
    cause: Cause
    shape: Shape | None


class Career(NamedTuple):
    """The history knows this of a player who has just finished a game."""

    rules: Rules
    letters: str
    """These are the results at this level, oldest first."""
    played: list[Rules]
    known: set[Shape]


def steps(career: Career, losses: Sequence[Loss]) -> Iterator[Step]:
    """Yield the steps that the last game calls for. `losses` are at its level, newest first."""
    rules, board = career.rules, career.rules.difficulty
    if career.letters.endswith("w"):
        last, level = career.letters[-_OF_LAST:], _NEXT_LEVEL.get(rules.level)
        tried = {each.level for each in career.played}
        steady = len(last) == _OF_LAST and last.count("w") >= _STEADY_WINS
        if steady and level and tried.isdisjoint((level, "expert")):
            yield rules.with_difficulty(LEVELS[level]._replace(no_guess=board.no_guess))
    elif losses:
        forced = sum(loss.cause == Cause.FORCED_GUESS for loss in losses[:_FORCED_IN_A_ROW])
        knows_them = any(each.difficulty.no_guess for each in career.played)
        if forced == _FORCED_IN_A_ROW and not knows_them:
            yield rules.with_difficulty(board._replace(no_guess=True))
        shape, costs = losses[0].shape, Counter(loss.shape for loss in losses)
        if shape and shape not in career.known and costs[shape] >= _COSTLY_SHAPE:
            yield shape


class WayUp:
    """A player is offered at most one step a day, and the same one not again for two weeks."""

    def __init__(
        self,
        owner: tk.Misc,
        services: Services,
        start: Callable[[Rules], object],
        changed: Callable[[], object],
    ) -> None:
        self._services, self._start, self._changed = services, start, changed
        self._question = LatestOnly(services.disk, owner)
        self._losses = Study(owner, services, _loss_of, self._decide)
        self._game: Minesweeper | None = None
        self._step: Step | None = None

    def link(self, game: Minesweeper, outcome: Outcome | None) -> Action | None:
        """The offer stands from the end of a game until the next board's first click."""
        if outcome and outcome.game_id and game is not self._game:
            self._clear(game)
            if not (outcome.summary.help or outcome.summary.challenge):
                self._consider(game.rules)
        elif self._game and (game.state == State.PLAYING or game.rules != self._game.rules):
            self._clear(None)
        if isinstance(step := self._step, Shape):
            text = _("Often missed: {shape}. Drill it", shape=shape_name(step))
            return Action(text, partial(self._services.navigator.show_drills, step))
        if step is None:
            return None
        text = _("Steady wins. Try {level}", level=_(LEVEL_NAMES[step.level]))
        if step.level == game.rules.level:
            text = _("Bad luck again. Try No Guessing")
        return Action(text, partial(self._start, step))

    def _clear(self, game: Minesweeper | None) -> None:
        self._question.drop()
        self._losses.turn_to(())
        self._game, self._step = game, None

    def _consider(self, rules: Rules) -> None:
        if rules.level != "custom" and date.today().isoformat() not in self._offered().values():
            query = partial(_read, rules=rules, player=self._services.player.current)
            job = partial(consult, self._services.home, query)
            # The saver reports a history that cannot be read.
            self._question.ask(job, lambda answer: self._study(*answer), lambda _error: None)

    def _study(self, career: Career, losses: list[int]) -> None:
        self._career = career
        self._losses.turn_to(losses)
        self._decide()

    def _decide(self) -> None:
        if not self._losses.done:
            return
        settings, offered, today = self._services.settings, self._offered(), date.today()
        for step in steps(self._career, list(self._losses.results.values())):
            name = step.key if isinstance(step, Rules) else str(step)
            if str(offered.get(name, "")) <= (today - _AGAIN_AFTER).isoformat():
                mine = {self._services.player.current.key: {**offered, name: today.isoformat()}}
                settings.steps_offered = {**settings.steps_offered, **mine}
                self._step = step
                self._changed()
                return

    def _offered(self) -> dict[str, object]:
        """Return the day on which each step was last offered to the current player."""
        days = self._services.settings.steps_offered.get(self._services.player.current.key)
        return days if isinstance(days, dict) else {}


def _read(history: History, rules: Rules, player: Player) -> tuple[Career, list[int]]:
    scope = Scope(rules.category, player)
    letters = results(history, scope).played_here
    found = [each.category for each in levels(history, player)]
    played = [category for category in found if isinstance(category, Rules)]
    career = Career(rules, letters, played, course_of(history, player).known)
    return career, recent_losses(history, scope, _OF_LOSSES) if letters.endswith("l") else []


def _loss_of(record: Record) -> Loss:
    return Loss(cause_of_loss(record), missed_shape(record))
