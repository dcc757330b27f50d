"""One board for several people. docs/challenges.md describes it."""

from sweeper.mines.challenge.code import has_code, read_code, write_code
from sweeper.mines.challenge.daily import DAILY_LEVELS, daily_challenge
from sweeper.mines.challenge.value import (
    HEADER_KEYS,
    Challenge,
    day_of,
    is_challenge,
    rival_of,
    start_of,
)

__all__ = [
    "DAILY_LEVELS",
    "HEADER_KEYS",
    "Challenge",
    "daily_challenge",
    "day_of",
    "has_code",
    "is_challenge",
    "read_code",
    "rival_of",
    "start_of",
    "write_code",
]
