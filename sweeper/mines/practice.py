"""Going back in a game: the same board again, undo, and practising from a replay."""

from sweeper.header import branch
from sweeper.mines.game import Minesweeper
from sweeper.mines.moves import MARKS, Kind
from sweeper.record import Record


def practise_from(record: Record, count: int, reason: str = "replay") -> Minesweeper:
    """A game that goes on from a Record's first `count` moves, on the same mines."""
    game = Minesweeper.from_record(branch(record, count, reason))
    if game.over:
        return practise_from(record, Minesweeper.from_record(record).changes[-1], reason)
    if game.press != Kind.RELEASE:
        game.act(Kind.RELEASE)
    if game.board.layout is None:
        for move in record.moves[count:]:
            if move.kind == Kind.LAY:
                game.play(move._replace(time=game.now))
    return game


def same_board(game: Minesweeper) -> Minesweeper:
    return practise_from(game.record, 0, "retry")


def undo(game: Minesweeper, change: int = -1) -> Minesweeper:
    """The game as it was before one of its `changes`."""
    return practise_from(game.record, game.changes[change], "undo")


def undo_mark(game: Minesweeper, change: int, time: int) -> None:
    """Take a mark back by an ordinary move. It shows nothing new, so the game keeps its rank."""
    *earlier, mark = (game.record.moves[index] for index in game.changes[: change + 1])
    kinds = [move.kind for move in earlier if move.args == mark.args and move.kind in MARKS]
    game.act(kinds[-1] if kinds else Kind.UNMARK, time, *mark.args)
