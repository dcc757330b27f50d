"""These names have moved to `statistics`."""

from sweeper.storage.history.statistics import ordered_ids, recent_losses

__all__ = ["ordered_ids", "recent_losses"]
