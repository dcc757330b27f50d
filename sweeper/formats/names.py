"""Names in other programs' files. Those state no encoding, so it is guessed, and only here."""

import contextlib
import re

from sweeper.errors import printable

LONGEST_NAME = 200


def _decode(raw: bytes) -> str:
    """Try UTF-8, GBK and Latin-1, in that order."""
    for encoding in ("utf-8",) if _looks_western(raw) else ("utf-8", "gbk"):
        with contextlib.suppress(UnicodeDecodeError):
            return raw.decode(encoding)
    return raw.decode("latin-1")


def read(raw: bytes) -> str:
    """Return a name without its padding, as one line of plain text."""
    return one_line(_decode(raw[: 4 * LONGEST_NAME].strip(b"\0 ")))


def file_name(raw: bytes) -> str:
    """After a wrong guess, a character's second byte can stand before the dot as a backslash."""
    return re.sub(r"\\(?=\.\w+$)", "\ufffd", _decode(raw))


def program(banner: bytes) -> str:
    """Return a program's name and release, without the copyright notice behind them."""
    return read(re.split(rb"(?i)copyright|\(c\)", banner, maxsplit=1)[0]).rstrip(". ")


def one_line(text: str) -> str:
    return printable(text[:LONGEST_NAME]).strip()


def _looks_western(raw: bytes) -> bool:
    """Spot single accented letters among plain ones. GBK would read `ül` as one character."""
    if re.search(rb"[\x80-\xff]{2}|[\x80-\xbf]", raw):
        return False
    return len(re.findall(rb"[A-Za-z]", raw)) > len(re.findall(rb"[\xc0-\xff]", raw))
