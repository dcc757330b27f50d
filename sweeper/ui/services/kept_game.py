"""A game that the saver looks after, and the jobs that its threads do for it."""

import contextlib
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from sweeper.errors import SweeperError
from sweeper.game import Game, State
from sweeper.mines.moves import Kind
from sweeper.record import Move, Record
from sweeper.storage.autosave import Autosave, claim
from sweeper.storage.players import Player

if TYPE_CHECKING:
    from sweeper.storage.history.bests import Standing
    from sweeper.storage.history.summary import Summary


class Outcome(NamedTuple):
    """What storing a game found out about it."""

    summary: "Summary"
    place: int | None = None
    standing: "Standing | None" = None
    problem: SweeperError | None = None
    """Why the history did not take the game."""


class KeptGame:
    """It is no dataclass, because importing `dataclasses` would add a twentieth to the launch."""

    def __init__(
        self,
        game: Game,
        player: Player,
        autosave: Autosave,
        clock: Callable[[], int],
        moves_in_file: int | None = None,
    ) -> None:
        self.game = game
        self.player = player
        self.autosave = autosave
        self.clock = clock
        self.stored: Callable[[Outcome], object] | None = None
        self.saved_state: tuple[int, int] | None = None
        """The number of moves and the time that were last sent to the file."""
        self.storing = False
        self.warning = ""
        """What the player was last told about this game."""
        # The jobs set these.
        self.moves_in_file = moves_in_file
        self.in_history = False
        self.file_problem: SweeperError | None = None
        self.file_lock = threading.Lock()

    @classmethod
    def from_file(cls, game: Game, player: Player, autosave: Autosave) -> Self:
        now = game.now
        return cls(game, player, autosave, lambda: now, moves_in_file=len(game.record.moves))

    @property
    def in_file(self) -> bool:
        return self.moves_in_file == len(self.game.record.moves)

    @property
    def progress(self) -> int:
        """2 once its clock has run, 1 for a board with a flag or chosen mines, and else 0."""
        game = self.game
        if game.state != State.READY and (game.over or game.time_ms or game.record.game == "mines"):
            return 2
        return any(move.kind in (Kind.FLAG, Kind.LAY) for move in game.record.moves)

    def stamp_date(self, *, again: bool = False) -> None:
        """A game is dated when it is first saved, so that the launch need not load datetime."""
        if again or "date" not in self.game.record.header:
            self.game.record.header["date"] = _now()

    def record(self) -> Record:
        """A copy that ends with a pause at the present time, unless the game is over."""
        game = self.game
        self.stamp_date()
        running = not (game.paused or game.over)
        pause = [Move(max(self.clock(), game.now), "pause")] if running else []
        return Record(game.record.game, game.record.header, [*game.record.moves, *pause])

    def write(self, now: int | None, count: int) -> None:
        """The job that saves the first `count` moves. `now` is None once the game is over."""
        with self.file_lock:
            exists = os.path.exists(self.autosave.path)
            if self.in_history or (now is None and self.in_file and exists):
                return
            try:
                self.autosave.sync(self.game.record, now, count)
            except SweeperError as problem:
                # The file's random name would tell the player nothing.
                problem.file = None
                self.file_problem = problem
                # A write that fails leaves the earlier moves in the file.
                self.moves_in_file = self.moves_in_file if exists else None
            else:
                self.moves_in_file, self.file_problem = count, None

    def add_to_history(self, home: Path, written: threading.Event) -> Outcome:
        """The job that stores the game. Its file is written first, and removed last."""
        from sweeper.storage.history.bests import standing
        from sweeper.storage.history.games import History
        from sweeper.storage.history.summary import summarize_game

        summary = summarize_game(self.game)
        written.wait()
        try:
            with History(home) as history:
                added = history.add(self.game.record, summary, self.player)
                with self.file_lock:
                    self.in_history = True
                    self.autosave.discard()
                return Outcome(summary, added.place, standing(history, added.id))
        except SweeperError as problem:
            return Outcome(summary, problem=problem)


def claim_waiting(home: Path) -> list[KeptGame]:
    """The job that takes over the finished games which closed windows left in files."""
    from sweeper.storage.transfer.waiting import waiting_games

    claimed = []
    for path, game, player in waiting_games(home):
        autosave = Autosave(home, game.record.game, player.key)
        with contextlib.suppress(OSError, SweeperError):
            if autosave.take(path):
                claimed.append(KeptGame.from_file(game, player, autosave))
    return claimed


def delete_saves(home: Path, player: Player, held: list[KeptGame]) -> None:
    """The job that deletes a player's files: those of `held`, and those that no window holds."""
    for kept in held:
        with kept.file_lock:
            kept.autosave.discard()
    for name in ("mines", "blocks"):
        for autosave, _record in claim(home, name, player_key=player.key):
            autosave.discard()


def _now() -> str:
    from datetime import datetime

    return datetime.now().astimezone().isoformat(timespec="milliseconds")
