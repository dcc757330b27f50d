"""The game in play, for either game: its clock, its rank, and every way into and out of it."""

import os
import time
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from sweeper import rank
from sweeper.engines import game_from_record
from sweeper.game import Game, State, Subscribers, add_help
from sweeper.i18n import _, later
from sweeper.mines.challenge import day_of, is_challenge
from sweeper.record import MAX_MOVES, Move, Record
from sweeper.storage.copies import Copies
from sweeper.storage.players import Player
from sweeper.ui.kit import Subscription, Timer, when_destroyed
from sweeper.ui.services.saver import Outcome
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.storage.history import History, Stored

G = TypeVar("G", bound=Game)

COSTS_THIS_GAME = later("That would make this game practice, which is not ranked.")
COSTS_ANOTHER_GAME = later("Seeing this board would make your unfinished game on it practice.")
COSTS_A_DAILY_BOARD = later("Seeing this daily board would make your own go at it practice.")

# A process that has stood still for this long, as in a laptop's sleep, pauses its game.
_STALL_MS = 2500
_PULSE_MS = 250
# A listener may not end a game, so the end at the limit of moves waits until the window is idle.
# This leaves room for the moves that come in the meantime.
_SPARE_MOVES = 1000


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


class Caution(NamedTuple):
    """The warning that comes before anything that would cost a game its rank."""

    text: str
    """It is in English, and the screen translates it."""
    label: str = ""
    """This names the button that goes ahead all the same, if there is one."""
    go_ahead: Callable[[], object] = lambda: None


class Session(Generic[G]):
    """Each game's subclass makes new games, and is a listener of the game in play."""

    game: G
    _awake: tuple[int, float]
    """The process was last seen to run at this time of play, and on this date."""
    _zero: float | None
    """The performance counter stood here at time 0 of play. It is None while the clock stands."""

    def __init__(self, owner: tk.Misc, services: Services, name: str) -> None:
        """`name` is the game's name in a Record."""
        self.replaced: Subscribers[Callable[[], object]] = Subscribers()
        """These are called when `game` is another one."""
        self.changed: Subscribers[Callable[[], object]] = Subscribers()
        """These are called when there is something new to say about the game."""
        self.outcome: Outcome | None = None
        """It is known once the game has ended and has been stored."""
        self.caution: Caution | None = None
        self.left = cast("G | None", services.saver.resume(name, left=True))
        """Undo brings this game back. It stays out of the history, where it could be studied,
        until play on the next board begins."""
        self.copies = Copies(services.home)
        self._resumed = cast("G | None", services.saver.resume(name))
        self._owner, self._services = owner, services
        self._saver, self._settings = services.saver, services.settings
        self._pulse = Timer(owner, self._check_running_game)
        self._limit = Timer(owner, self._end_at_limit)
        when_destroyed(owner, self._saver.stored.add(self._check_outcome))
        self._subscriptions = [Subscription[object](owner, each) for each in (self, services.sound)]

    # What differs between the games

    def new_game(self) -> None:
        raise NotImplementedError

    def _follow(self, game: G) -> None:
        """Prepare for the game that has been taken up."""
        raise NotImplementedError

    def _is_begun(self, game: G) -> bool:
        """Return whether leaving this game would count as abandoning it."""
        return game.state == State.PLAYING

    # The clock

    @property
    def running(self) -> bool:
        return self._zero is not None

    def now(self) -> int:
        """Return the time for a move that is made at this moment."""
        return self._read_clock()

    def _read_clock(self) -> int:
        if self._zero is None:
            return self.game.now
        if self._stood_still():
            self._pulse.start(0)
        else:
            self._awake = int(1000 * (time.perf_counter() - self._zero)), time.time()
        return max(self._awake[0], self.game.now)

    def pause(self) -> None:
        if self.game.running:
            self.game.pause(self.now())

    def _run_clock(self) -> None:
        if not self.running:
            self._zero = time.perf_counter() - self.game.now / 1000
            self._awake = self.game.now, time.time()
            self._pulse.start(_PULSE_MS)

    def _stop_clock(self) -> None:
        self._zero = None
        self._pulse.cancel()

    def _stood_still(self) -> bool:
        if self._zero is None:
            return False
        # On Linux and macOS the counter sleeps with the computer, and only the date moves on.
        ms, date = self._awake
        counted = time.perf_counter() - self._zero - ms / 1000
        return 1000 * max(counted, time.time() - date) > _STALL_MS

    def _check_running_game(self) -> None:
        if self._stood_still():
            self.pause()
        else:
            self._read_clock()
            self._note_if_shown()
            self._pulse.start(_PULSE_MS)

    # The rank

    def make_practice(self, reason: str) -> None:
        add_help(self.game.record, reason)
        self._saver.changed()
        self._tell_changed()

    def warn_first(self, label: str, action: Callable[[], object]) -> None:
        """Do something that makes the game practice. In a ranked game it must be asked twice."""
        if self.game.help or self.game.over:
            action()
        else:
            self._ask_twice(COSTS_THIS_GAME, label, action)

    def show_board(self, boards: Sequence[Record], open_window: Callable[[], object]) -> bool:
        """Open a window that tells something about these boards. Returns False if it only warns."""

        def show() -> None:
            for board in boards:
                self.copies.show(board)
                self.copies.note_seen(board, self._saver.player)
            self._note_if_shown()
            open_window()

        cost = self._cost_of_showing(boards)
        if cost:
            self._ask_twice(cost, _("Show It"), show)
        else:
            show()
        return not (cost and self.caution)

    def _cost_of_showing(self, boards: Sequence[Record]) -> str:
        """Return the warning that these boards need, if they need one."""
        keys, copies = [rank.board_key(board) for board in boards], self.copies
        first_goes = (game.record for game in self._saver.games() if _is_first_go(game))
        costs_a_go = any(rank.board_key(record) in keys for record in first_goes)
        if costs_a_go or any(map(copies.is_at_stake, boards)):
            ranked = rank.board_key(self.game.record) in keys and not self.game.help
            return COSTS_THIS_GAME if ranked else COSTS_ANOTHER_GAME
        unseen = (board for board in boards if not copies.was_seen(board, self._saver.player))
        return COSTS_A_DAILY_BOARD if any(map(day_of, unseen)) else ""

    def dismiss_caution(self) -> None:
        if self.caution:
            self.caution = None
            self._tell_changed()

    def _ask_twice(self, text: str, label: str, action: Callable[[], object]) -> None:
        def go_ahead() -> None:
            self.dismiss_caution()
            action()

        if self.caution and self.caution.label == label:
            go_ahead()
        else:
            self.caution = Caution(text, label, go_ahead)
            self._tell_changed()

    def _note_if_shown(self) -> None:
        game = self.game
        seen = _is_first_go(game) and self.copies.was_seen(game.record, self._saver.player)
        if seen or (not game.help and self.copies.was_shown(game)):
            self.make_practice("retry" if seen and game.state == State.READY else "shown")

    # Ways in and out

    def start(self, game: G) -> None:
        """Play this game next. A begun game is left, and `take_back` can return to it."""
        self.pause()
        # A practice board that was only looked at must not displace the game before it.
        if self._is_begun(self.game) and not (self.left and self.game.help):
            self._abandon_left()
            self.left = self.game
            self._saver.leave(self.game)
        self._take_up(game)

    def take_back(self) -> None:
        """Return to the game that was left. It waits, paused."""
        if game := self.left:
            self.left = None
            self.pause()
            if self._is_begun(self.game) and not self.game.help:
                self._abandon(self.game)
            self._take_up(game)

    def save(self) -> Record:
        """Return the game as a file is to hold it."""
        self.pause()
        self.copies.note(self.game, saved=True)
        record = self._saver.saved_record(self.game.record.game) or self.game.record
        if rank.board_key(record) is None and not self.game.help:
            # The game's own seed would tell the mines that its first click is going to lay.
            record.header["seed"] = str(fresh_seed())
        return record

    def open(self, record: Record) -> None:
        """Go on from a Record. A save gives way to the very game that it was made from.

        That game has the true time and the true rank, whatever has been done to the file.
        """
        copy = cast(G, game_from_record(record))
        self.pause()
        if copy.help != ["loaded"]:
            self.start(copy)
        elif self.left and rank.stands_at(self.left.record, record):
            self.take_back()
        elif not self.game.over and rank.stands_at(self.game.record, record):
            self._tell_changed()
        elif self.copies.may_go_on(copy):
            self._saver.save_now()  # The game may have been abandoned only a moment ago.
            find = partial(_find_abandoned, record, self._services.player.current)
            go_on = partial(self._go_on_from, copy)
            self._services.consult(find, go_on, lambda _error: go_on(None), self._owner)
        else:
            self.start(copy)

    def _go_on_from(self, copy: G, found: tuple[int, Record] | None) -> None:
        self.start(cast(G, game_from_record(found[1])) if found else copy)
        self.pause()
        if found:
            self._saver.delete_stored(found[0])

    def _take_up(self, game: G) -> None:
        self.game, self.outcome, self.caution = game, None, None
        self._zero, self._in_play = None, False
        self._pulse.cancel()
        self._saver.keep(game, lambda: self.now() if game is self.game else game.now)
        self._check_limit()
        if rank.is_copy(game.help) and self.copies.is_at_stake(game.record):
            self.caution = Caution(COSTS_ANOTHER_GAME)
        self._note_if_shown()
        self._follow(game)
        for subscription in self._subscriptions:
            subscription.follow(cast(Any, game))
        self.replaced.tell(lambda callback: callback())

    def _play_begins(self) -> None:
        """Call when the board is about to show the player something. It may be called again."""
        if not self._in_play:
            self._in_play, self.caution = True, None
            self._abandon_left()
            self.copies.show(self.game.record, but_for=None if self.game.help else self.game)
            self._tell_changed()

    def _abandon_left(self) -> None:
        if game := self.left:
            self.left = None
            self._abandon(game)

    def _abandon(self, game: G) -> None:
        game.abandon()
        if game is not self.game:
            self._store(game)

    # What the engine tells

    def played(self, move: Move) -> None:
        game = self.game
        if move.kind == "resume" and (game.help or self._is_begun(game)) and game.running:
            self._note_if_shown()
            self._play_begins()
        if game.running:
            self._run_clock()
        else:
            self._stop_clock()
        self._saver.changed()
        self._check_limit()
        if game.over:
            self._note_if_shown()
            self._store(game)

    def _store(self, game: G) -> None:
        def stored(outcome: Outcome) -> None:
            if game is self.game:
                self.outcome = outcome
                if outcome.standing and outcome.standing.is_record:
                    self._services.sound.play("record")
                self._tell_changed()

        if not rank.is_copy(game.help):
            self.copies.close(game)
        if is_challenge(game.record):
            self.copies.note_seen(game.record, self._saver.player)
        self._saver.finish(game, stored)

    def _check_outcome(self) -> None:
        """A game that has been deleted or given away has no place in the player's top ten."""
        outcome, key = self.outcome, self._saver.player.key
        if not (outcome and (game_id := outcome.game_id)):
            return

        def checked(games: "list[Stored]") -> None:
            if self.outcome is outcome and not any(g.owner and g.owner.key == key for g in games):
                self.outcome = Outcome(outcome.summary)
                self._tell_changed()

        self._services.consult(lambda h: h.page([game_id]), checked, lambda _e: None, self._owner)

    def _check_limit(self) -> None:
        if self.game.over or len(self.game.record.moves) < MAX_MOVES - _SPARE_MOVES:
            self._limit.cancel()
        else:
            self._limit.when_idle()

    def _end_at_limit(self) -> None:
        self.pause()
        self._abandon(self.game)
        self.new_game()
        self._services.notices.warn(
            _("The last game was ended, because a game can hold only {n:,} moves.", n=MAX_MOVES)
        )

    def _tell_changed(self) -> None:
        self.changed.tell(lambda callback: callback())


def _is_first_go(game: Game) -> bool:
    """Return whether a game is a challenge that can still count."""
    return is_challenge(game.record) and not (game.help or game.over)


def _find_abandoned(save: Record, player: Player, history: "History") -> tuple[int, Record] | None:
    """Return the id and the moves of the player's game that was abandoned at the saved move."""
    for game in history.games_on_board(save):
        theirs = game.owner and game.owner.key == player.key and game.source.origin == "played"
        if theirs and game.summary.result == State.ABANDONED and not game.summary.help:
            record = history.record(game.id)
            if rank.stands_at(record, save):
                return game.id, Record(record.game, record.header, record.moves[:-1])
    return None
