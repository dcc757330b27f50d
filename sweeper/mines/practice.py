"""New, unranked games that branch off another: the same board again, undo, and practise."""

from sweeper.header import branch
from sweeper.mines.game import Minesweeper
from sweeper.mines.moves import Kind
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


def undo(game: Minesweeper) -> Minesweeper | None:
    """The game before its last open, chord or mark, if it had one."""
    return practise_from(game.record, game.changes[-1], "undo") if game.changes else None
