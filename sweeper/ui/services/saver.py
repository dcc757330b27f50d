"""Autosaves the game in play, and stores the games that have ended.

A game is in an autosave file until the history has it. Saving and storing have a thread each,
so that neither a slow disk nor a locked database holds up the window or the next autosave.
Whatever fails is tried again for as long as the window is open.
"""

import contextlib
import threading
import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from sweeper.errors import FileError, SweeperError
from sweeper.i18n import _, explain
from sweeper.listeners import Subscribers
from sweeper.record import Move, Record
from sweeper.states import State
from sweeper.storage.autosave import Autosave, claim, ended_saves
from sweeper.storage.players import Player, sign
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.notices import Notices

if TYPE_CHECKING:
    from sweeper.blocks.game import Blocks
    from sweeper.mines.game import Minesweeper
    from sweeper.storage.bests import Standing
    from sweeper.storage.summary import Summary

Game = TypeVar("Game", "Minesweeper", "Blocks")

AUTOSAVE_MS = 400
RETRY_MS = 4000
_WAIT_AT_CLOSE = 3


class Outcome(NamedTuple):
    """What storing a game found out about it."""

    summary: "Summary"
    place: int | None = None
    standing: "Standing | None" = None
    problem: SweeperError | None = None
    """Why the history did not take the game."""


class Unsaved(NamedTuple):
    """The games that would be lost if the window closed now."""

    records: list[Record]
    cause: SweeperError


@dataclass(eq=False)
class _Kept:
    game: "Minesweeper | Blocks"
    player: Player
    autosave: Autosave
    clock: Callable[[], int]
    stored: Callable[[Outcome], object] | None = None
    saved_state: tuple[int, int] | None = None
    """The number of moves and the time that were last sent to the file."""
    storing: bool = False
    warning: str = ""
    """What the player was last told about this game."""
    # The two threads set these.
    moves_in_file: int | None = None
    in_history: bool = False
    file_problem: SweeperError | None = None
    file_lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def in_file(self) -> bool:
        return self.moves_in_file == len(self.game.record.moves)

    def record(self) -> Record:
        """A copy that ends with a pause at the present time, unless the game is over."""
        game = self.game
        _date(game.record)
        running = not (game.paused or game.over)
        pause = [Move(max(self.clock(), game.now), "pause")] if running else []
        return Record(game.record.game, game.record.header, [*game.record.moves, *pause])


class GameSaver:
    """Holds at most one unfinished game of each kind, `mines` and `blocks`, for each player."""

    def __init__(
        self, root: tk.Tk, home: Path, disk: Worker, notices: Notices, player: Player
    ) -> None:
        self.stored: Subscribers[Callable[[], object]] = Subscribers()
        """Called whenever the history has changed."""
        self.damaged: Callable[[], object] | None = None
        """Called the first time that a game cannot be stored because the history is damaged."""
        self.writer = Worker(root)
        self.player = player
        self._root = root
        self._home = home
        self._disk = disk
        self._notices = notices
        self._kept: dict[tuple[str, str], _Kept] = {}
        """The unfinished games, by their player's key and their kind."""
        self._ended: list[_Kept] = []
        """The finished games that the history does not have yet."""
        self._autosave_fails = False
        self._timer = Timer(root, self._autosave)
        self._retry = Timer(root, self.retry)
        self._after_paint = Timer(root, self._paint_and_store)
        self._launched = Timer(root, self._store_waiting)
        self._launched.start(0)

    # The game in play

    def resume(self, name: str, load: Callable[[Record], Game]) -> Game | None:
        """The player's unfinished game in this window, or else one that a closed window left.

        That is the newest that was begun. A board on which nothing was done never hides it.
        """
        place = (self.player.key, name)
        if place not in self._kept and (left := self._left_behind(name, load)):
            chosen = max(left, key=lambda kept: _progress(kept.game))
            self._kept[place] = chosen
            left.remove(chosen)
            for other in left:
                autosave = other.autosave
                self.writer.submit(autosave.close if _progress(other.game) else autosave.discard)
            # A file that was cut short has lost the pause at its end.
            chosen.game.pause()
        return cast(Game, self._kept[place].game) if place in self._kept else None

    def keep(self, game: "Minesweeper | Blocks", clock: Callable[[], int]) -> None:
        """Autosave a game from now on, in place of one that did not `finish`."""
        key, name = place = (self.player.key, game.record.game)
        sign(game.record, self.player)
        before = self._kept.get(place)
        kept = _Kept(game, self.player, Autosave(self._home, name, key), clock)
        if before:
            kept.autosave, kept.file_lock = before.autosave, before.file_lock
        self._kept[place] = kept
        self.changed()

    def changed(self) -> None:
        """Call when a kept game made a move. While its clock runs, saving goes on by itself."""
        self._timer.within(AUTOSAVE_MS)

    def finish(
        self, game: "Minesweeper | Blocks", stored: Callable[[Outcome], object] | None = None
    ) -> None:
        """Store the kept game, which is now won, lost or abandoned.

        If the history refuses it, `stored` is called a second time once it has been added.
        """
        game.record.header["date"] = _now()
        kept = self._kept.pop((self.player.key, game.record.game))
        kept.stored = stored
        self._ended.append(kept)
        self._after_paint.when_idle()

    def saved_record(self, name: str) -> Record | None:
        """The unfinished game as a save."""
        kept = self._kept.get((self.player.key, name))
        return kept.record() if kept else None

    def history_changed(self) -> None:
        self.stored.tell(lambda callback: callback())

    def history_rescued(self) -> None:
        self._notices.warn("")
        self.history_changed()
        self.retry()

    # Players

    def switch_player(self, player: Player) -> None:
        """Call while no screen is open. The games of the player before stay with the saver."""
        self.player = player

    def rename_player(self, player: Player) -> None:
        if self.player.key == player.key:
            self.player = player
        for (key, _name), kept in self._kept.items():
            if key == player.key:
                kept.player, kept.saved_state = player, None
                sign(kept.game.record, player)
        self.changed()

    def forget_player(self, player: Player) -> None:
        """Delete the unfinished and waiting games of a player who is not the current one."""
        theirs = [kept for kept in self._all() if kept.player.key == player.key]
        self._kept = {place: kept for place, kept in self._kept.items() if kept not in theirs}
        self._ended = [kept for kept in self._ended if kept not in theirs]
        self.writer.submit(partial(_delete_saves, self._home, player, theirs))

    # Closing

    def save_now(self) -> Unsaved | None:
        """Try once more to save everything, and tell what is neither in a file nor stored."""
        for kept in self._kept.values():
            self._sync(kept)
        self._store_ended()
        self.writer.wait(_WAIT_AT_CLOSE)
        if not all(kept.in_file for kept in self._ended):
            self._disk.wait(_WAIT_AT_CLOSE)
        worth_keeping = (k for k in self._all() if k.game.over or _progress(k.game))
        unsaved = [kept for kept in worth_keeping if not (kept.in_file or kept.in_history)]
        if not unsaved:
            return None
        cause = unsaved[0].file_problem or FileError("the disk does not answer")
        return Unsaved([kept.record() for kept in unsaved], cause)

    def close(self) -> None:
        for kept in self._kept.values():
            self._sync(kept)
            self.writer.submit(kept.autosave.close)
        self._kept.clear()
        self._store_ended()
        self.writer.wait(_WAIT_AT_CLOSE)
        # Whatever the database has not taken by then is in a file, for the next launch.
        for kept in self._ended:
            self._disk.submit(kept.autosave.close)
        self._disk.wait(_WAIT_AT_CLOSE)

    def _all(self) -> list[_Kept]:
        return [*self._ended, *self._kept.values()]

    # What closed windows left

    def _left_behind(self, name: str, load: Callable[[Record], Game]) -> list[_Kept]:
        """The unfinished games, newest first. Finished ones are stored."""
        left = []
        for autosave, record in claim(self._home, name, self._not_resumed, self.player.key):
            try:
                game = load(record)
            except SweeperError as error:
                self._not_resumed(error.at(file=autosave.set_aside()))
                continue
            kept = _Kept(game, self.player, autosave, partial(int, game.now))
            if game.over:
                self._take_finished([kept])
            else:
                left.append(kept)
        return left

    def _store_waiting(self) -> None:
        """Finished games of either kind, and of any player, that the history did not take."""
        if any(ended_saves(self._home)):
            self._disk.submit(partial(_claim_waiting, self._home), self._take_finished)

    def _take_finished(self, games: list[_Kept]) -> None:
        self._ended += games
        for kept in games:
            kept.moves_in_file = len(kept.game.record.moves)
            self._store(kept)

    def _not_resumed(self, error: SweeperError) -> None:
        cause = explain(error)
        self._notices.warn(_("An unfinished game could not be resumed. {cause}", cause=cause))

    # Writing files

    def _autosave(self) -> None:
        self.writer.deliver()
        if self.writer.pending:
            self.changed()
            return
        for kept in self._kept.values():
            state = (len(kept.game.record.moves), kept.clock())
            if state != kept.saved_state:
                kept.saved_state = state
                self._sync(kept)
                self.changed()

    def _sync(self, kept: _Kept) -> None:
        record = kept.game.record
        _date(record)
        now = None if kept.game.over else kept.clock()
        write = partial(_write, kept, now, len(record.moves))
        self.writer.submit(write, lambda _none: self._written(kept))

    def _written(self, kept: _Kept) -> None:
        if kept.game.over:
            return
        if problem := kept.file_problem:
            self._retry.within(RETRY_MS)
            if not self._autosave_fails:
                text = _("Games cannot be saved just now. {cause}", cause=explain(problem))
                self._notices.warn(text)
        elif self._autosave_fails and not self._ended:
            self._notices.announce(_("Games are being saved again."))
        self._autosave_fails = problem is not None

    # Storing finished games

    def retry(self) -> None:
        """Try the files that failed, and one waiting game. The rest follow if it goes in."""
        for kept in self._all():
            if kept.file_problem:
                self._sync(kept)
        for kept in self._ended[:1]:
            self._store(kept)

    def _paint_and_store(self) -> None:
        # A busy thread slows every call to Tk, so the player sees the end before one starts.
        self._root.update_idletasks()
        for kept in self._ended:
            if not kept.warning:
                self._store(kept)

    def _store_ended(self) -> None:
        for kept in self._ended:
            self._store(kept)

    def _store(self, kept: _Kept) -> None:
        self._sync(kept)
        if not kept.storing:
            kept.storing = True
            written = threading.Event()
            self.writer.submit(written.set)
            self._disk.submit(partial(_add, self._home, kept, written), partial(self._added, kept))

    def _added(self, kept: _Kept, outcome: Outcome) -> None:
        kept.storing = False
        if kept not in self._ended:
            return
        if kept.stored and (kept.in_history or not kept.warning):
            kept.stored(outcome)
        self._ended.remove(kept)
        if outcome.problem and not kept.in_history:
            # It goes to the back, so that a game that can never be stored holds up no other.
            self._ended.append(kept)
            self._refused(kept, outcome.problem)
            return
        self.history_changed()
        if self._ended:
            self.retry()
        elif kept.warning:
            self._notices.announce(_("Every finished game is now in the history."))

    def _refused(self, kept: _Kept, problem: SweeperError) -> None:
        from sweeper.storage.database import DamagedError

        damaged = isinstance(problem, DamagedError)
        if not kept.in_file:
            cause = explain(kept.file_problem or problem)
            warning = _(
                "This game is not saved yet, and Sweeper keeps trying. {cause}", cause=cause
            )
        elif damaged:
            warning = _(
                "The game waits in a file, because {file} is damaged. Best Times offers a rescue.",
                file=Path(problem.file or "").name,
            )
        else:
            cause = explain(problem)
            warning = _("The game will be added to the history later. {cause}", cause=cause)
        if warning != kept.warning:
            kept.warning = warning
            self._notices.warn(warning)
        self._retry.within(RETRY_MS)
        if damaged and self.damaged:
            tell, self.damaged = self.damaged, None
            tell()


def _progress(game: "Minesweeper | Blocks") -> int:
    """2 for a game whose clock has run, 1 for a board with a mark or chosen mines, and else 0."""
    if game.state == State.PLAYING and (game.record.game == "mines" or game.time_ms):
        return 2
    return any(move.kind in ("flag", "lay") for move in game.record.moves)


def _write(kept: _Kept, now: int | None, count: int) -> None:
    with kept.file_lock:
        if kept.in_history or (now is None and kept.in_file and kept.autosave.path.exists()):
            return
        try:
            kept.autosave.sync(kept.game.record, now, count)
        except SweeperError as problem:
            # The file's random name would tell the player nothing.
            problem.file = None
            kept.moves_in_file, kept.file_problem = None, problem
        else:
            kept.moves_in_file, kept.file_problem = count, None


def _add(home: Path, kept: _Kept, written: threading.Event) -> Outcome:
    """The job that stores a game. Its file is written first, and removed last."""
    from sweeper.storage.bests import standing
    from sweeper.storage.history import History
    from sweeper.storage.summary import summarize_game

    summary = summarize_game(kept.game)
    written.wait()
    try:
        with History(home) as history:
            added = history.add(kept.game.record, summary, kept.player)
            with kept.file_lock:
                kept.in_history = True
                kept.autosave.discard()
            return Outcome(summary, added.place, standing(history, added.id))
    except SweeperError as problem:
        return Outcome(summary, problem=problem)


def _claim_waiting(home: Path) -> list[_Kept]:
    from sweeper.storage.waiting import waiting_games

    claimed = []
    for path, game, player in waiting_games(home):
        autosave = Autosave(home, game.record.game, player.key)
        with contextlib.suppress(OSError, SweeperError):
            if autosave.take(path):
                claimed.append(_Kept(game, player, autosave, int))
    return claimed


def _delete_saves(home: Path, player: Player, held: list[_Kept]) -> None:
    for kept in held:
        with kept.file_lock:
            kept.autosave.discard()
    for name in ("mines", "blocks"):
        for autosave, _record in claim(home, name, player_key=player.key):
            autosave.discard()


def _date(record: Record) -> None:
    """A game gets its date when it is first saved, so that the launch need not load datetime."""
    if "date" not in record.header:
        record.header["date"] = _now()


def _now() -> str:
    from datetime import datetime

    return datetime.now().astimezone().isoformat(timespec="milliseconds")
