"""The refusal of a skin."""

from sweeper.errors import SweeperError


class SkinError(SweeperError):
    """A skin is missing, broken or past a limit."""


class SeveralSkinsError(SkinError):
    """A folder or zip holds several sets of pictures, and one must be chosen."""
