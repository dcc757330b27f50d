"""The database of finished games, players and training. docs/data.md describes it.

Importing this loads SQLite, so the launch does not.
"""

from sweeper.storage.history.database import DamagedError, StorageError
from sweeper.storage.history.games import History
from sweeper.storage.history.roster import Holdings
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import EVERYONE, Scope, Who
from sweeper.storage.history.summary import Summary

__all__ = [
    "EVERYONE",
    "DamagedError",
    "History",
    "Holdings",
    "Scope",
    "StorageError",
    "Stored",
    "Summary",
    "Who",
]
