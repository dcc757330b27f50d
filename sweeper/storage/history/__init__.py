"""The database of finished games, players and training. docs/data.md describes it.

Importing this loads SQLite, so the launch does not.
"""

from sweeper.storage.history.database import DamagedError, StorageError, unreported
from sweeper.storage.history.games import History, ImportedPlayer
from sweeper.storage.history.roster import Holdings
from sweeper.storage.history.rows import Stored, Summary, prepare, summarize_game
from sweeper.storage.history.schema import Report
from sweeper.storage.history.scope import EVERYONE, Scope, Who

__all__ = [
    "EVERYONE",
    "DamagedError",
    "History",
    "Holdings",
    "ImportedPlayer",
    "Report",
    "Scope",
    "StorageError",
    "Stored",
    "Summary",
    "Who",
    "prepare",
    "summarize_game",
    "unreported",
]
