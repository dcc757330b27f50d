"""Autosaves the game in play, and stores the games that have ended.

A game is in an autosave file until the history has it. Saving and storing have a thread each,
so that neither a slow disk nor a locked database holds up the window or the next autosave.
Whatever fails is tried again for as long as the window is open.
"""

import threading
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from sweeper.errors import FileError, SweeperError
from sweeper.game import Game
from sweeper.i18n import _, explain
from sweeper.listeners import Subscribers
from sweeper.record import Record
from sweeper.storage.autosave import Autosave, claim, ended_saves
from sweeper.storage.players import Player, sign
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.kept_game import KeptGame, Outcome, claim_waiting, delete_saves
from sweeper.ui.services.notices import Notices

if TYPE_CHECKING:
    pass

AnyGame = TypeVar("AnyGame", bound=Game)

AUTOSAVE_MS = 400
RETRY_MS = 4000
_WAIT_AT_CLOSE = 3


class Unsaved(NamedTuple):
    """The games that would be lost if the window closed now."""

    records: list[Record]
    cause: SweeperError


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
        self._kept: dict[tuple[str, str], KeptGame] = {}
        """The unfinished games, by their player's key and their kind."""
        self._ended: list[KeptGame] = []
        """The finished games that the history does not have yet."""
        self._autosave_fails = False
        self._timer = Timer(root, self._autosave)
        self._retry = Timer(root, self.retry)
        self._after_paint = Timer(root, self._paint_and_store)
        self._launched = Timer(root, self._store_waiting)
        self._launched.start(0)

    # The game in play

    def resume(self, name: str, load: Callable[[Record], AnyGame]) -> AnyGame | None:
        """The player's unfinished game in this window, or else one that a closed window left.

        That is the newest that was begun. An untouched board is taken only if there is no other.
        """
        place = (self.player.key, name)
        if place not in self._kept and (left := self._left_behind(name, load)):
            chosen = max(left, key=lambda kept: kept.progress)
            self._kept[place] = chosen
            left.remove(chosen)
            for other in left:
                autosave = other.autosave
                self.writer.submit(autosave.close if other.progress else autosave.discard)
            # A file that was cut short has lost the pause at its end.
            chosen.game.pause()
        return cast(AnyGame, self._kept[place].game) if place in self._kept else None

    def keep(self, game: Game, clock: Callable[[], int]) -> None:
        """Autosave a game from now on, in place of one that did not `finish`."""
        key, name = place = (self.player.key, game.record.game)
        sign(game.record, self.player)
        before = self._kept.get(place)
        kept = KeptGame(game, self.player, Autosave(self._home, name, key), clock)
        if before:
            kept.autosave, kept.file_lock = before.autosave, before.file_lock
            kept.moves_in_file = before.moves_in_file if before.game is game else None
        self._kept[place] = kept
        self.changed()

    def changed(self) -> None:
        """Call when a kept game made a move. While its clock runs, saving goes on by itself."""
        self._timer.within(AUTOSAVE_MS)

    def finish(self, game: Game, stored: Callable[[Outcome], object] | None = None) -> None:
        """Store the kept game, which is now won, lost or abandoned.

        If the history refuses it, `stored` is called a second time once it has been added.
        """
        kept = self._kept.pop((self.player.key, game.record.game))
        kept.stamp_date(again=True)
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
        self.writer.submit(partial(delete_saves, self._home, player, theirs))

    # Closing

    def save_now(self) -> Unsaved | None:
        """Try once more to save everything, and tell what is neither in a file nor stored."""
        for kept in self._kept.values():
            self._sync(kept)
        self._store_ended()
        self.writer.wait(_WAIT_AT_CLOSE)
        if not all(kept.in_file for kept in self._ended):
            self._disk.wait(_WAIT_AT_CLOSE)
        worth_keeping = (kept for kept in self._all() if kept.progress)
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

    def _all(self) -> list[KeptGame]:
        return [*self._ended, *self._kept.values()]

    # What closed windows left

    def _left_behind(self, name: str, load: Callable[[Record], AnyGame]) -> list[KeptGame]:
        """The unfinished games, newest first. Finished ones are stored."""
        left = []
        for autosave, record in claim(self._home, name, self._not_resumed, self.player.key):
            try:
                game = load(record)
            except SweeperError as error:
                self._not_resumed(error.at(file=autosave.set_aside()))
                continue
            kept = KeptGame.from_file(game, self.player, autosave)
            if game.over:
                self._take_finished([kept])
            else:
                left.append(kept)
        return left

    def _store_waiting(self) -> None:
        """Finished games of either kind, and of any player, that the history did not take."""
        if any(ended_saves(self._home)):
            self._disk.submit(partial(claim_waiting, self._home), self._take_finished)

    def _take_finished(self, games: list[KeptGame]) -> None:
        self._ended += games
        for kept in games:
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

    def _sync(self, kept: KeptGame) -> None:
        kept.stamp_date()
        now = None if kept.game.over else kept.clock()
        write = partial(kept.write, now, len(kept.game.record.moves))
        self.writer.submit(write, lambda _none: self._written(kept))

    def _written(self, kept: KeptGame) -> None:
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
        if self._ended:
            self._store(self._ended[0])

    def _paint_and_store(self) -> None:
        # A busy thread slows every call to Tk, so the end of the game is painted first.
        self._root.update_idletasks()
        for kept in self._ended:
            if not kept.warning:
                self._store(kept)

    def _store_ended(self) -> None:
        for kept in self._ended:
            self._store(kept)

    def _store(self, kept: KeptGame) -> None:
        self._sync(kept)
        if not kept.storing:
            kept.storing = True
            written = threading.Event()
            self.writer.submit(written.set)
            add = partial(kept.add_to_history, self._home, written)
            self._disk.submit(add, partial(self._added, kept))

    def _added(self, kept: KeptGame, outcome: Outcome) -> None:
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

    def _refused(self, kept: KeptGame, problem: SweeperError) -> None:
        from sweeper.storage.history.database import DamagedError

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
