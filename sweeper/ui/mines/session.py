"""Which game is being played, its clock, and what becomes of it when it ends or is replaced."""

import tkinter as tk
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple, cast

from sweeper.game import State
from sweeper.header import add_help
from sweeper.mines import practice
from sweeper.mines.assists import Assist, note_assist
from sweeper.mines.game import Minesweeper, SweepListener
from sweeper.mines.moves import AIDS, Kind
from sweeper.mines.rules import Cell, Difficulty, Rules
from sweeper.record import Move, Record
from sweeper.storage.settings import Settings
from sweeper.ui.kit.timers import Stopwatch
from sweeper.ui.play.follow import Subscription
from sweeper.ui.play.move_limit import MoveLimit
from sweeper.ui.play.seeds import fresh_seed
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.saver import GameSaver, Outcome


class Start(NamedTuple):
    """What the first game is to be. With neither a size nor a record, an unfinished one resumes."""

    size: Difficulty | None = None
    no_guess: bool = False
    seed: int | None = None
    record: Record | None = None
    hard: bool = False


class Session(SweepListener):
    def __init__(
        self, owner: tk.Misc, saver: GameSaver, notices: Notices, settings: Settings, start: Start
    ) -> None:
        self.replaced: Callable[[], object] = _nothing
        """Called when `game` is another one."""
        self.changed: Callable[[], object] = _nothing
        """Called when there is something new to say about the game."""
        self.outcome: Outcome | None = None
        """Known once the game has ended and has been stored."""
        self.rules = settings.rules
        """The board that the next new game will have."""
        self._saver = saver
        self._limit = MoveLimit(owner, notices, self.new_game)
        self._settings = settings
        self._seed = start.seed
        self._subscription: Subscription[SweepListener] = Subscription(owner, self)
        resumed = cast(Minesweeper | None, saver.resume("mines"))
        if resumed and not resumed.help:
            self.rules = resumed.rules
        if start.size or start.no_guess:
            size = start.size or self.rules.difficulty
            self._remember(Rules(size._replace(no_guess=start.no_guess), start.hard))
        if resumed:
            if not resumed.changes:
                resumed.resume()  # Its clock has not started, and it has nothing to hide.
            self._take_up(resumed)
        asks_for_another = start.seed is not None or start.no_guess
        if start.record:
            self._replace(Minesweeper.from_record(start.record), resumed)
        elif not resumed or start.size or (asks_for_another and resumed.state == State.READY):
            self._replace(self._fresh_game(), resumed)

    def now(self) -> int:
        """The time for a move that is made at this moment."""
        return max(self._watch.read(), self.game.now)

    def clock(self) -> int:
        """The time that the player sees."""
        return self.game.time_ms + self.now() - self.game.now

    def new_game(self, rules: Rules | Difficulty | None = None) -> None:
        """A bare Difficulty keeps the other rules as they are."""
        if rules:
            self._remember(rules if isinstance(rules, Rules) else self.rules.with_difficulty(rules))
        self._replace(self._fresh_game(), self.game)

    def same_board(self) -> None:
        if self.game.board.layout:
            self._replace(practice.same_board(self.game), self.game)

    def undo(self) -> None:
        if earlier := practice.undo(self.game):
            # Stepping back in practice is not worth a line in the history each time.
            self._replace(earlier, None if "undo" in self.game.help else self.game)

    def pause(self) -> None:
        if self.game.state == State.PLAYING:
            self.game.pause(self.now())

    def toggle_pause(self) -> None:
        if self.game.paused:
            self.game.resume()
        else:
            self.pause()

    def apply_settings(self) -> None:
        self._note_dimming()
        game, opening = self.game, not self._settings.classic_first_click
        untouched = not (game.changes or game.board.layout or game.help)
        if untouched and not game.difficulty.no_guess and game.rules.opening != opening:
            self.new_game()

    def _note_dimming(self) -> None:
        if self._settings.dim_finished:
            note_assist(self.game, Assist.DIMMING)

    # What the engine tells

    def swept(self, cells: Collection[Cell]) -> None:
        self._watch.start()
        self._note_dimming()
        self.changed()

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        self.changed()

    def failed(self, exploded: Collection[Cell]) -> None:
        self._end()

    def finished(self) -> None:
        self._end()

    def played(self, move: Move) -> None:
        """Every move is autosaved. Pauses and hints change no cell, so only this tells of them."""
        self._saver.changed()
        self._limit.check(self.game.record, self.game.over)
        if move.kind == Kind.PAUSE:
            self._watch.stop_at(move.time)
        elif move.kind == Kind.RESUME and self.game.state == State.PLAYING:
            self._watch.start()
            self._note_dimming()
        if move.kind in (Kind.PAUSE, Kind.RESUME, *AIDS):
            self.changed()

    # From one game to the next

    def _end(self) -> None:
        game = self.game

        def stored(outcome: Outcome) -> None:
            if game is self.game:
                self.outcome = outcome
                self.changed()

        self._watch.stop_at(game.now)
        self._saver.finish(game, stored)

    def _fresh_game(self) -> Minesweeper:
        chosen, self._seed = self._seed, None
        seed = fresh_seed() if chosen is None else chosen
        rules = replace(self.rules, opening=not self._settings.classic_first_click)
        game = Minesweeper(rules, seed=seed)
        if chosen is not None:
            add_help(game.record, "seed")
        return game

    def _replace(self, game: Minesweeper, before: Minesweeper | None) -> None:
        """A game that was started and is replaced counts as abandoned."""
        self._subscription.end()
        if before and before.state == State.PLAYING:
            before.abandon(self.now())
            self._saver.finish(before)
        self._take_up(game)
        self.replaced()

    def _take_up(self, game: Minesweeper) -> None:
        self.game = game
        self.outcome = None
        self._watch = Stopwatch(game.now)
        if game.running:
            self._watch.start()
        self._limit.check(game.record, game.over)
        self._saver.keep(game, self.now)
        self._subscription.follow(game)
        self._note_dimming()

    def _remember(self, rules: Rules) -> None:
        self.rules = rules
        self._settings.remember(rules)


def _nothing() -> None:
    pass
