"""Which shapes a player overlooked in their recent lost games."""

import contextlib
from collections import Counter
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.mines.coach import Shape
from sweeper.mines.drills import missed_shape
from sweeper.storage.history.games import History
from sweeper.storage.history.listing import recent_losses
from sweeper.storage.players import Player

_LOSSES = 20
# A larger game would keep the first drill waiting.
_MAX_CELLS = 2500


def missed_shapes(home: Path, player: Player) -> Counter[Shape]:
    """How many games each shape cost. A history in trouble is reported by the window itself."""
    missed: Counter[Shape] = Counter()
    with contextlib.suppress(SweeperError), History(home) as history:
        for game in history.page(recent_losses(history, player, _LOSSES)):
            board = game.summary.metrics and game.summary.metrics.difficulty
            small = board and board.rows * board.cols <= _MAX_CELLS
            if small and (shape := missed_shape(history.record(game.id))):
                missed[shape] += 1
    return missed
