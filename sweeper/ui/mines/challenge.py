"""What a challenge adds to the screen: the marked start, the first go, and the rival's pace."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from sweeper import rank
from sweeper.game import Game, State
from sweeper.i18n import _
from sweeper.mines import Cell
from sweeper.mines.challenge import rival_of, start_of
from sweeper.mines.replay import Pace, pace_of
from sweeper.record import Record
from sweeper.storage.players import Player
from sweeper.ui.kit import LatestOnly
from sweeper.ui.mines.session import MinesSession
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.storage.history import History
    from sweeper.storage.history.rows import Summary

_TAG = "start"


class ChallengeInPlay:
    def __init__(
        self,
        services: Services,
        board: BoardView,
        session: MinesSession,
        changed: Callable[[], object],
    ) -> None:
        self.start: Cell | None = None
        """The game in play begins at this cell, if it is a challenge."""
        self.earlier_go: Summary | None = None
        """This is the player's first go at the board, if the game in play is a later one."""
        self.pace: Pace | None = None
        """This is the pace of the game to beat, if the history has that game."""
        self._services, self._board, self._session = services, board, session
        self._changed = changed
        self._question = LatestOnly(services.disk, board)
        board.overlays.append(self._mark_start)

    def follow(self) -> None:
        game = self._session.game
        start = start_of(game.record)
        self.start = start if start and game.difficulty.holds(start) else None
        self.earlier_go = self.pace = None
        self._question.drop()
        self._mark_start()
        if self.start:
            self._ask_history()
        if self.start and self._waits_for_start:
            self._board.after_idle(self._board.reveal, self.start)

    def allows(self, cell: Cell) -> bool:
        """Call before a cell is opened. A challenge begins at its marked cell and nowhere else."""
        if not self._waits_for_start:
            return True
        if cell != self.start:
            self._services.notices.warn(_("Everybody begins this board at the same cell."))
            return False
        self._services.notices.warn("")
        self._board.delete(_TAG)
        # The player may have had a go in another window since this board came up.
        self._ask_history()
        return True

    @property
    def _waits_for_start(self) -> bool:
        return self.start is not None and self._session.game.state == State.READY

    def _ask_history(self) -> None:
        services, game = self._services, self._session.game
        key = rank.board_key(game.record)
        unstored = [
            other
            for other in services.saver.games()
            if other is not game and other.state != State.READY
            if rank.board_key(other.record) == key
        ]
        query = partial(_read_board, game.record, services.player.current, unstored)
        answered = partial(self._answered, self._waits_for_start)
        # A history that cannot be read is reported when the game is to go into it.
        self._question.ask(partial(consult, services.home, query), answered, lambda _error: None)

    def _answered(self, was_unbegun: bool, answer: "tuple[Summary | None, Pace | None]") -> None:
        game, (first_go, self.pace) = self._session.game, answer
        if first_go and was_unbegun and not game.over:
            self._session.make_practice("retry")
        self.earlier_go = first_go if game.help else None
        self._changed()

    def _mark_start(self) -> None:
        board = self._board
        board.delete(_TAG)
        if self.start and self._waits_for_start and board.cell:
            board.draw_picture(_start_png(board.cell), *board.box(self.start)[:2], "nw", _TAG)


def _read_board(
    record: Record, player: Player, unstored: list[Game], history: "History"
) -> "tuple[Summary | None, Pace | None]":
    """Find the player's first go at a Record's board, and the pace of the game to beat."""
    from sweeper.storage.history.rows import summarize_game

    games = history.games_on_board(record)
    goes = [game.summary for game in games if game.owner and game.owner.key == player.key]
    goes += map(summarize_game, unstored)
    to_beat = (State.WON, rival_of(record)[1])
    rivals = [game for game in games if (game.summary.result, game.summary.time_ms) == to_beat]
    return next(iter(goes), None), pace_of(history.record(rivals[0].id)) if rivals else None


@lru_cache(1)
def _start_png(size: int) -> bytes:
    """Draw a green disc with the sign for "play". A white rim makes it stand out on any skin."""
    from sweeper.skins.drawing import Drawing, encode

    drawing = Drawing("RGBA", (size, size), (255, 255, 255, 0))
    side = size * drawing.scale
    disc = [side * share for share in (0.08, 0.08, 0.92, 0.92)]
    drawing.pen.ellipse(disc, (16, 128, 66), "white", round(side * 0.06))
    triangle = ((0.39, 0.3), (0.39, 0.7), (0.73, 0.5))
    drawing.pen.polygon([(side * x, side * y) for x, y in triangle], "white")
    return encode(drawing.finish())
