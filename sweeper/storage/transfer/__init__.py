"""Moves games and training in and out of the history: import, export, rescue and upgrade."""

from sweeper.storage.transfer.exports import Exported, export_all
from sweeper.storage.transfer.importing import Counts, Importer, upgrade
from sweeper.storage.transfer.rescue import Rescued, replace_history

__all__ = ["Counts", "Exported", "Importer", "Rescued", "export_all", "replace_history", "upgrade"]
