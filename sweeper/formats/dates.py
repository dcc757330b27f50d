"""The dates in other programs' files, most of which state no time zone."""

import contextlib
import re
from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CLOCK = r"[. T]+(\d\d?):(\d\d?):(\d\d?)"
_DAY_FIRST = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})" + _CLOCK)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)" + _CLOCK)


def local_date(year: int, month: int, day: int, hour: int, minute: int, second: int) -> str:
    """Write a reading of the player's clock in ISO 8601. An impossible one gives no text."""
    try:
        moment = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return ""
    return moment.isoformat() if _believable(moment) else ""


def unix_date(microseconds: int) -> str:
    try:
        moment = _EPOCH + timedelta(microseconds=microseconds)
    except OverflowError:
        return ""
    return moment.isoformat(timespec="seconds") if _believable(moment) else ""


def written_date(text: str) -> str:
    """Read a date in a form that leaves no doubt about day and month. Others give no text."""
    if re.fullmatch(r"[0-9]{9,16}", text):
        # The number of digits tells seconds, milliseconds and microseconds apart.
        return unix_date(int(text) * 1000 ** ((16 - len(text)) // 3))
    with contextlib.suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment.isoformat(timespec="seconds") if _believable(moment) else ""
    if match := _DAY_FIRST.match(text):
        day, month, year, *clock = map(int, match.groups())
        return local_date(year, month, day, *clock)
    if match := _YEAR_FIRST.match(text):
        return local_date(*map(int, match.groups()))
    return ""


def unix_microseconds(date: str) -> int:
    """Return a Record's date as a number, or 0 if it has none."""
    known = written_date(date)
    return round(datetime.fromisoformat(known).timestamp()) * 1_000_000 if known else 0


def _believable(moment: datetime) -> bool:
    """A clock that was never set says 1970, and Windows cannot convert far beyond 3000."""
    return 1971 <= moment.year < 3000
