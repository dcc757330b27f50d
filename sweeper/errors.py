"""Sweeper raises one of these errors for any input that it refuses."""

import re
from typing import Self

# These are joiners, the tags that spell a flag such as Scotland's, and the newest emoji.
_ALSO_IN_NAMES = re.compile("[\u200c\u200d\u2060\U000e0020-\U000e007f\U0001f000-\U0001faff]")


class SweeperError(ValueError):
    """A refusal names its cause.

    The template and its values stay apart, so that a window can word the cause in its own language.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values
        self.file: str | None = None
        self.line: int | None = None

    def at(self, *, file: object = None, line: int | None = None) -> Self:
        """Add the file and line. One that is already set is kept, since it is more exact."""
        if self.file is None and file is not None:
            self.file = str(file)
        if self.line is None:
            self.line = line
        return self

    def __str__(self) -> str:
        place = [self.file, self.line and f"line {self.line}"]
        return ": ".join([*(part for part in place if part), self.template.format(**self.values)])


class FormatError(SweeperError):
    """A text or a file is not what its format asks for."""


class RuleError(SweeperError):
    """A board or a move that the rules do not allow."""


class FileError(SweeperError):
    """The system could not read or write a file."""


def printable(text: object) -> str:
    """Make other people's text one line, without terminal escape codes or changes of direction."""
    return "".join(
        c if c.isprintable() or _ALSO_IN_NAMES.match(c) else " " if c.isspace() else "\ufffd"
        for c in str(text)
    )


def excerpt(text: str, longest: int = 40) -> str:
    """Return the start of some refused text, fit to quote in a message."""
    return printable(text if len(text) <= longest else text[:longest] + "…")
