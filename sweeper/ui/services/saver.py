"""Autosaves the games in play, and stores in the history what has ended.

One worker does it all, in rounds: it saves each game that has changed, stores each that is over,
and then deletes that game's file. Wherever a kill falls, the next launch finds the game and counts
it once. Whatever fails is tried again for as long as the window is open.
"""

import time
import tkinter as tk
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sweeper.errors import FileError, SweeperError
from sweeper.game import Game, State, Subscribers
from sweeper.i18n import _, explain
from sweeper.mines import Kind
from sweeper.record import Record
from sweeper.storage.players import Player, player_of, sign
from sweeper.storage.saves import SaveFile, SaveFolder, Slot, Snapshot
from sweeper.ui.kit import Timer, Worker
from sweeper.ui.services.notices import Notices

if TYPE_CHECKING:
    from sweeper.storage.history import History, Summary
    from sweeper.storage.history.rankings import Standing

AUTOSAVE_MS = 400
RETRY_SECONDS = 4.0
# Nothing is saved while the worker waits for a locked history, so it gives up early.
_LOCK_SECONDS = 0.5
_CLOSING_SECONDS = 3


class Outcome(NamedTuple):
    """What storing a game found out. It has only a summary while the history refuses the game."""

    summary: "Summary"
    standing: "Standing | None" = None
    game_id: int | None = None


class Unsaved(NamedTuple):
    """What would be lost if the window closed now."""

    records: list[Record]
    results: int
    """The number of training results."""
    cause: SweeperError


@dataclass(eq=False)
class _Write:
    """A change that the history does not have yet. It is `job`, or else the storing of a game."""

    player: Player
    file: SaveFile | None = None
    job: "Callable[[History], object] | None" = None
    done: Callable[[Outcome], object] | None = None
    is_training: bool = False
    # The worker sets the rest.
    tries: int = 0
    made: bool = False
    outcome: Outcome | None = None


class GameSaver:
    """For each player and kind of game, it holds the one in play and perhaps one that was left."""

    def __init__(self, root: tk.Tk, home: Path, notices: Notices, player: Player) -> None:
        self.stored: Subscribers[Callable[[], object]] = Subscribers()
        """These are called whenever the history has changed."""
        self.damaged: Callable[[], object] | None = None
        """This is called the first time that damage to the history keeps something out of it."""
        self.writer = Worker(root, notices.refused)
        self.player = player
        """Change this only while no screen is open. Earlier players' games stay with the saver."""
        self._root = root
        self._home = home
        self._notices = notices
        self._folder = SaveFolder(home)
        self._unfinished: dict[Slot, SaveFile | None] = {}
        """A slot is here once the files of closed windows have been searched for it."""
        self._writes: list[_Write] = []
        self._dropped: list[SaveFile] = []
        self._write_at = 0.0
        self._file_problem: SweeperError | None = None
        self._history_problem: SweeperError | None = None
        self._warning = ""
        self._timer = Timer(root, self._tick)
        Timer(root, self._look_for_finished).start(0)

    # Unfinished games

    def resume(self, name: str, *, left: bool = False) -> Game | None:
        """The player's game in play, or the one that they left. It may be a closed window's.

        Of several, the newest that was begun is taken, and the other begun ones stay for later.
        """
        slot = Slot(self.player.key, name, left)
        if slot not in self._unfinished:
            self._unfinished[slot] = None
            files = list(self._folder.take(slot, self._not_resumed))
            self._store_later(file for file in files if file.game.over)
            unfinished = (file for file in files if not file.game.over)
            for file in sorted(unfinished, key=_progress, reverse=True):
                if not self._unfinished[slot]:
                    # A file that was cut short has lost the pause at its end.
                    file.game.pause()
                    file.slot, self._unfinished[slot] = slot, file
                else:
                    self.writer.submit(file.give_back if _progress(file) else file.delete)
        resumed = self._unfinished[slot]
        return resumed.game if resumed else None

    def keep(self, game: Game, clock: Callable[[], int]) -> None:
        """Autosave a game from now on. It replaces the one in play, whose file is deleted."""
        sign(game.record, self.player)
        game.record.header.setdefault("date", _now())
        self._put(game, clock, left=False)

    def leave(self, game: Game) -> None:
        """Put a paused game aside, until `keep` takes it back or `finish` stores it."""
        self._put(game, lambda: 0, left=True)

    def changed(self) -> None:
        """Call when a game in play has changed. While its clock runs, saving goes on by itself."""
        self._timer.within(AUTOSAVE_MS)

    def saved_record(self, name: str) -> Record | None:
        """The game in play as a save."""
        file = self._unfinished.get(Slot(self.player.key, name))
        return file.record() if file else None

    def games(self) -> list[Game]:
        """The player's games that the history does not have yet."""
        return [file.game for file in self._all() if file.slot.player_key == self.player.key]

    def _put(self, game: Game, clock: Callable[[], int], *, left: bool) -> None:
        file = self._release(game)
        file.slot, file.clock = Slot(self.player.key, game.record.game, left), clock
        if replaced := self._unfinished.get(file.slot):
            self._dropped.append(replaced)
        self._unfinished[file.slot] = file
        self.changed()

    def _release(self, game: Game) -> SaveFile:
        """Take a game out of its slot. One that is in none gets a new file."""
        for slot, file in self._unfinished.items():
            if file and file.game is game:
                self._unfinished[slot] = None
                return file
        return SaveFile(self._folder, game)

    def _all(self) -> list[SaveFile]:
        ended = (write.file for write in self._writes if not write.made)
        return [file for file in (*ended, *self._unfinished.values()) if file]

    def _changed(self) -> list[SaveFile]:
        return [file for file in self._all() if file.snapshot() != file.saved]

    def _not_resumed(self, error: SweeperError) -> None:
        cause = explain(error)
        self._notices.warn(_("An unfinished game could not be resumed. {cause}", cause=cause))

    # The history

    def finish(self, game: Game, stored: Callable[[Outcome], object] | None = None) -> None:
        """Store a game that is now won, lost or abandoned. `stored` is called after each try."""
        game.record.header["date"] = _now()
        self._queue(_Write(self.player, self._release(game), done=stored))

    def write(self, job: "Callable[[History], object]") -> None:
        """Store a result, such as a try at a drill. It is tried until it goes in, as a game is."""
        self._queue(_Write(self.player, job=job, is_training=True))

    def delete_stored(self, game_id: int) -> None:
        """Take an abandoned game out of the history, because it is in play again."""
        self._queue(_Write(self.player, job=lambda history: history.delete(game_id)))

    def history_changed(self) -> None:
        self.stored.tell(lambda callback: callback())

    def history_rescued(self) -> None:
        self._notices.warn("")
        self.history_changed()
        self._write_soon()

    def _look_for_finished(self) -> None:
        """Store the games that ended in a window which was then closed or killed."""
        problems: list[SweeperError] = []

        def found(files: list[SaveFile]) -> None:
            self._store_later(files)
            for problem in problems:
                self._not_resumed(problem)

        # A busy thread slows every call to Tk, so the first board is painted first.
        self._root.update_idletasks()
        self.writer.submit(lambda: list(self._folder.take_finished(problems.append)), found)

    def _store_later(self, files: Iterable[SaveFile]) -> None:
        for file in files:
            # A finished game never changes, so its file need not be written again.
            file.saved = file.snapshot()
            self._queue(_Write(player_of(file.game.record), file))

    def _queue(self, write: _Write) -> None:
        self._writes.append(write)
        self._write_soon()

    def _write_soon(self) -> None:
        self._write_at = 0
        self._timer.start(0)

    # Players

    def rename_player(self, player: Player) -> None:
        if self.player.key == player.key:
            self.player = player
        for slot, file in self._unfinished.items():
            if file and slot.player_key == player.key:
                sign(file.game.record, player)
        self.changed()

    def forget_player(self, player: Player) -> None:
        """Delete all that is not yet stored of a player who is not the current one."""
        for file in self._all():
            if file.slot.player_key == player.key:
                self._unfinished.pop(file.slot, None)
                self.writer.submit(file.delete)
        self._writes = [write for write in self._writes if write.player.key != player.key]
        self.writer.submit(partial(self._folder.delete_games_of, player))

    # Closing

    def save_now(self) -> Unsaved | None:
        """Try everything once more, and tell what is neither in a file nor in the history."""
        self._start_round(self._changed(), self._writes)
        self.writer.wait(_CLOSING_SECONDS)
        records = [file.record() for file in self._all() if _is_at_risk(file)]
        results = sum(write.is_training and not write.made for write in self._writes)
        if not (records or results):
            return None
        cause = self._file_problem if records else self._history_problem
        return Unsaved(records, results, cause or FileError("the disk does not answer"))

    def close(self) -> None:
        """A finished game that the history has not taken stays in its file for the next launch."""
        self._start_round(self._changed(), [write for write in self._writes if not write.tries])
        self.writer.submit(self._folder.close)
        self.writer.wait(_CLOSING_SECONDS)

    # The rounds

    def _tick(self) -> None:
        # A busy thread slows every call to Tk, so the end of a game is painted first.
        self._root.update_idletasks()
        changed = self._changed()
        writes = self._writes if time.monotonic() >= self._write_at else []
        # A slow disk must not pile up rounds, but a game that has just ended cannot wait.
        if writes or ((changed or self._dropped) and not self.writer.pending):
            self._start_round(changed, writes)
        if changed or self._writes or self._dropped:
            self.changed()

    def _start_round(self, files: list[SaveFile], writes: list[_Write]) -> None:
        if writes:
            self._write_at = time.monotonic() + RETRY_SECONDS
        dropped, self._dropped = self._dropped, []
        snapshots = {file: file.snapshot() for file in files}
        # Those that were tried least go first, so that one which can never go in holds up no other.
        writes = sorted(writes, key=lambda write: write.tries)

        def on_worker() -> list[_Write]:
            self._file_problem = _save(snapshots)
            for file in dropped:
                file.delete()
            if writes:
                self._history_problem = _make(self._home, writes)
            return writes

        self.writer.submit(on_worker, self._round_ended)

    def _round_ended(self, writes: list[_Write]) -> None:
        writes = [write for write in writes if write in self._writes]
        self._writes = [write for write in self._writes if not (write.made and write in writes)]
        for write in writes:
            if write.done and write.outcome:
                write.done(write.outcome)
        if any(write.made for write in writes):
            self.history_changed()
        self._warn(again=any(write.tries == 1 for write in writes))

    def _warn(self, *, again: bool) -> None:
        """Say what is wrong when that changes, and again for each game that meets the trouble."""
        refusal, warning = self._writes and self._history_problem, ""
        if refusal:
            warning = self._explain(refusal)
        elif self._file_problem:
            warning = _(
                "Games cannot be saved just now. {cause}", cause=explain(self._file_problem)
            )
        if warning and (again or warning != self._warning):
            self._notices.warn(warning)
        elif self._warning and not warning:
            self._notices.announce(_("Everything is saved now."))
        self._warning = warning

    def _explain(self, refusal: SweeperError) -> str:
        from sweeper.storage.history import DamagedError

        games = [write.file for write in self._writes if write.file]
        if isinstance(refusal, DamagedError) and self.damaged:
            tell, self.damaged = self.damaged, None
            tell()
        if not games:
            return _(
                "Your results are not saved yet, and Sweeper keeps trying. {cause}",
                cause=explain(refusal),
            )
        if any(_is_at_risk(file) for file in games):
            return _(
                "This game is not saved yet, and Sweeper keeps trying. {cause}",
                cause=explain(self._file_problem or refusal),
            )
        if isinstance(refusal, DamagedError):
            return _(
                "The game waits in a file, because {file} is damaged. Best Times offers a rescue.",
                file=Path(refusal.file or "").name,
            )
        return _("The game will be added to the history later. {cause}", cause=explain(refusal))


def _save(snapshots: dict[SaveFile, Snapshot]) -> SweeperError | None:
    """Write every file that can be written, and return the last refusal."""
    problem = None
    for file, snapshot in snapshots.items():
        try:
            file.save(snapshot)
        except SweeperError as error:
            # The file's random name would tell the player nothing.
            problem, error.file = error, None
    return problem


def _make(home: Path, writes: list[_Write]) -> SweeperError | None:
    """Change the history up to its first refusal, and return that."""
    # SQLite is loaded here, so that the launch does not wait for it.
    from sweeper.storage.history import History, summarize_game
    from sweeper.storage.history.rankings import standing

    try:
        with History(home, _LOCK_SECONDS) as history:
            for write in (write for write in writes if not write.made):
                write.tries += 1
                if write.job:
                    write.job(history)
                elif write.file:
                    game = write.file.game
                    summary = write.outcome.summary if write.outcome else summarize_game(game)
                    write.outcome = Outcome(summary)
                    added = history.add(game.record, summary, write.player)
                    write.file.delete()
                    write.outcome = Outcome(summary, standing(history, added), added.id)
                write.made = True
    except SweeperError as refusal:
        return refusal
    return None


def _progress(file: SaveFile) -> int:
    """This is 2 once the clock has run, 1 for a board with a flag or chosen mines, and else 0."""
    game = file.game
    if game.state != State.READY and (game.over or game.time_ms or game.record.game == "mines"):
        return 2
    return any(move.kind in (Kind.FLAG, Kind.LAY) for move in game.record.moves)


def _is_at_risk(file: SaveFile) -> bool:
    return bool(_progress(file)) and file.move_count != len(file.game.record.moves)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="milliseconds")
