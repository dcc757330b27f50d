"""Notes on the unfinished games of which a copy exists, in a file or on the clipboard.

A copy costs no rank until a window shows it: as a replay, as a position with its odds, or as a
board to practise on. The note then says so, to every window and for every player. Each note is a
Record in a file of its own, whose suffix tells what has become of the copy.

A board can also come back as a challenge. So an empty file in `seen/` stands for each board that a
window has shown to a player, or that they have played as a challenge.
"""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from sweeper import rank
from sweeper.engines import game_from_record
from sweeper.errors import SweeperError
from sweeper.files import decode, make_folder, read_bytes, write_atomically
from sweeper.game import Game, State
from sweeper.record import MAX_BYTES, Record
from sweeper.storage.players import Player

_SAVED, _COPIED, _SHOWN = ".saved", ".copied", ".shown"


class Copies:
    """A note that cannot be written or read never stops a game."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "copies"

    def note(self, game: Game, *, saved: bool) -> None:
        """Remember a copy of a game that can still rank. Only a save can be continued."""
        path = self._path(game, _SAVED if saved else _COPIED)
        if path and not (game.over or game.help):
            record = Record(game.record.game, game.record.header, rank.moves_made(game.record))
            with contextlib.suppress(SweeperError):
                make_folder(self._folder)
                write_atomically(path, record.text().encode(), durable=False)

    def games(self) -> Iterator[Game]:
        """Each game whose copy has not been shown, as it stood when the copy was made."""
        for record in filter(None, map(_read, self._not_shown("*"))):
            with contextlib.suppress(SweeperError):
                yield game_from_record(record)

    def is_at_stake(self, board: Record) -> bool:
        """Whether showing this Record's board would cost some game its rank."""
        return bool(self._not_shown(rank.board_key(board)))

    def show(self, board: Record, but_for: Game | None = None) -> None:
        """Note that this Record's board has been shown, other than by playing `but_for`."""
        own = but_for and self._path(but_for, _SHOWN)
        for path in self._not_shown(rank.board_key(board)):
            if (shown := path.with_suffix(_SHOWN)) != own:
                with contextlib.suppress(OSError):
                    path.replace(shown)

    def was_shown(self, game: Game) -> bool:
        return self._has(game, _SHOWN)

    def note_seen(self, board: Record, player: Player) -> None:
        with contextlib.suppress(SweeperError, OSError):
            make_folder(self._folder / "seen")
            self._seen(board, player).touch()

    def was_seen(self, board: Record, player: Player) -> bool:
        return os.path.exists(self._seen(board, player))

    def may_go_on(self, game: Game) -> bool:
        """Whether a game was saved, and its board has not been shown since."""
        return self._has(game, _SAVED) and not self.was_shown(game)

    def close(self, game: Game) -> None:
        """Drop the notes on a game that has ended, unless its save can still be continued."""
        saved = self._path(game, _SAVED)
        if not (saved and os.path.exists(self._folder)):
            return
        save = _read(saved) if game.state == State.ABANDONED and not game.help else None
        stays = save is not None and rank.stands_at(game.record, save)
        for suffix in (_COPIED, _SHOWN) if stays else (_COPIED, _SHOWN, _SAVED):
            with contextlib.suppress(OSError):
                saved.with_suffix(suffix).unlink()

    def _path(self, game: Game, suffix: str) -> Path | None:
        # Two small boards can be alike by chance, so the seed tells their games apart.
        key = rank.board_key(game.record)
        return self._folder / f"{key}-{game.seed % 2**64}{suffix}" if key else None

    def _seen(self, board: Record, player: Player) -> Path:
        return self._folder / "seen" / f"{rank.board_key(board)}-{player.key}"

    def _has(self, game: Game, suffix: str) -> bool:
        path = self._path(game, suffix)
        return path is not None and os.path.exists(path)

    def _not_shown(self, key: str | None) -> list[Path]:
        with contextlib.suppress(OSError):
            paths = self._folder.glob(f"{key}-*") if key else []
            return [path for path in paths if path.suffix in (_SAVED, _COPIED)]
        return []


def _read(path: Path) -> Record | None:
    with contextlib.suppress(SweeperError):
        return Record.parse(decode(read_bytes(path, MAX_BYTES)))
    return None
