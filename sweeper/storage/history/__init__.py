"""The database of finished games, players and training. docs/data.md describes it.

Importing this loads SQLite, so the launch does not.
"""

from sweeper.storage.history.database import DamagedError, StorageError, unreported
from sweeper.storage.history.games import History, ImportedPlayer
from sweeper.storage.history.roster import Holdings
from sweeper.storage.history.rows import Entry, Stored, prepare
from sweeper.storage.history.schema import Report
from sweeper.storage.history.scope import EVERYONE, Scope, Who
from sweeper.storage.history.summary import Summary, summarize_game

__all__ = [
    "EVERYONE",
    "DamagedError",
    "Entry",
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
