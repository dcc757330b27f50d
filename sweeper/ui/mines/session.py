"""What Minesweeper adds to a session: the choice of board, Undo, and the optional help."""

import tkinter as tk
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from sweeper import rank
from sweeper.game import State, add_help, header_help
from sweeper.i18n import _
from sweeper.mines import MARKS, Cell, Difficulty, Kind, Minesweeper, Rules, SweepListener
from sweeper.mines.challenge import is_challenge
from sweeper.mines.game import AIDS
from sweeper.mines.gestures import Assist, note_assist
from sweeper.mines.replay import same_board, undo, undo_mark
from sweeper.record import Move, Record
from sweeper.ui.play.session import Session, fresh_seed
from sweeper.ui.services.services import Services


class Start(NamedTuple):
    """This describes the first game. Without a size or a record, an unfinished one resumes."""

    size: Difficulty | None = None
    kind: Rules | None = None
    """These rules give the kind of board. Their size is not used."""
    seed: int | None = None
    record: Record | None = None


class MinesSession(Session[Minesweeper], SweepListener):
    def __init__(self, owner: tk.Misc, services: Services, start: Start) -> None:
        super().__init__(owner, services, "mines")
        self.rules = self._settings.rules
        """The next new game will have these rules."""
        self._undone: set[int] = set()
        """These are the places in `game.changes` of each undone mark, and of its undoing."""
        self._expects_odds = False
        self._take_up(self._resumed or self._fresh_game())
        if start.size or start.kind:
            size = start.size or self.rules.difficulty
            self._remember((start.kind or Rules(size)).with_size(size))
        asks_for_another = start.seed is not None or start.kind
        if start.record:
            self.open(start.record)
        elif start.size or (asks_for_another and self.game.state == State.READY):
            self.start(self._fresh_game(start.seed))

    def clock(self) -> int:
        """Return the time that the player sees."""
        return self.game.time_ms + self.now() - self.game.now

    def new_game(self, rules: Rules | Difficulty | None = None) -> None:
        """A bare Difficulty keeps the other rules as they are."""
        if rules:
            self._remember(rules if isinstance(rules, Rules) else self.rules.with_difficulty(rules))
        self.start(self._fresh_game())

    def same_board(self) -> None:
        if self.game.board.layout:
            self.start(same_board(self.game))

    def open(self, record: Record) -> None:
        """A challenge whose first go is still unfinished goes on with that go."""
        key = rank.board_key(record) if is_challenge(record) and not header_help(record) else None

        def is_first_go(game: Minesweeper) -> bool:
            return self._is_begun(game) and not game.help and rank.board_key(game.record) == key

        if self.left and is_first_go(self.left):
            self.take_back()
        elif not is_first_go(self.game):
            super().open(record)

    def toggle_pause(self) -> None:
        if self.game.paused:
            self.game.resume()
        else:
            self.pause()

    # Undo

    @property
    def can_undo(self) -> bool:
        return self.left is not None or self._last_change() is not None

    def undo(self) -> None:
        """Take back the leaving of a game, a mark or a click. Only the last shows anything new."""
        game, change = self.game, self._last_change()
        is_mark = change is not None and game.record.moves[game.changes[change]].kind in MARKS
        if self.left and not (is_mark and game.state == State.READY):
            self.take_back()
        elif change is not None and is_mark:
            self._undone |= {change, len(game.changes)}
            game.resume()
            undo_mark(game, change, self.now())
        elif change is not None:
            self.warn_first(_("Undo"), lambda: self._undo_click(change))

    def _last_change(self) -> int | None:
        changes = reversed(range(len(self.game.changes)))
        return next((change for change in changes if change not in self._undone), None)

    def _undo_click(self, change: int) -> None:
        game, undone = self.game, self._undone
        earlier = undo(game, change)
        # Stepping back in practice is not worth a line in the history each time.
        if not game.over and "undo" not in game.help:
            self.pause()
            self._abandon(game)
        self._take_up(earlier)
        self._undone = {each for each in undone if each < change}
        self._play_begins()

    # The optional help

    @property
    def help(self) -> list[str]:
        """These words say why the game is practice, or will be once its clock runs."""
        coming = [] if self.game.over else [*self._assists(), *["odds"] * self._expects_odds]
        return list(dict.fromkeys([*self.game.help, *coming]))

    def expect_odds(self, expected: bool) -> None:
        """The odds make a game practice once they show, which may wait for the first click."""
        self._expects_odds = expected
        self._tell_changed()

    def apply_settings(self) -> None:
        game, opening = self.game, not self._settings.classic_first_click
        if self._assists() and not game.help:
            self.pause()  # The screen warns that going on costs the rank.
        self._note_assists()
        untouched = not (game.changes or game.board.layout or game.help)
        if untouched and not game.difficulty.no_guess and game.rules.opening != opening:
            self.new_game()

    def _assists(self) -> list[Assist]:
        settings = self._settings
        switches = {Assist.DIMMING: settings.dim_finished, Assist.AUTO_FLAG: settings.auto_flag}
        return [assist for assist, is_on in switches.items() if is_on]

    def _note_assists(self) -> None:
        for assist in self._assists():
            note_assist(self.game, assist)

    # What the engine tells

    def swept(self, cells: Collection[Cell]) -> None:
        if not self._in_play:
            self._note_assists()
            self._play_begins()
        self._board_changed()

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        self._board_changed()

    def played(self, move: Move) -> None:
        super().played(move)
        if move.kind == Kind.RESUME:
            self._note_assists()
        if move.kind in (Kind.PAUSE, Kind.RESUME, *AIDS):
            self._tell_changed()

    def _board_changed(self) -> None:
        self.dismiss_caution()
        self._tell_changed()

    # From one game to the next

    def _fresh_game(self, seed: int | None = None) -> Minesweeper:
        rules = replace(self.rules, opening=not self._settings.classic_first_click)
        game = Minesweeper(rules, seed=fresh_seed() if seed is None else seed)
        if seed is not None:
            add_help(game.record, "seed")
        return game

    def _follow(self, game: Minesweeper) -> None:
        self._undone, self._expects_odds = set(), False
        if not (rank.is_copy(game.help) or is_challenge(game.record)):
            self._remember(game.rules)
        if not game.changes:
            game.resume()  # Its clock has not started, and it has nothing to hide.
        if game.running:
            self._run_clock()
            self._note_assists()

    def _remember(self, rules: Rules) -> None:
        if rules.category != self.rules.category:
            self.rules = rules
            self._settings.remember(rules)
