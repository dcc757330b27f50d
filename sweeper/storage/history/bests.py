"""These names have moved to `rankings`."""

from sweeper.storage.history.rankings import Standing, standing, to_beat

__all__ = ["Standing", "standing", "to_beat"]
