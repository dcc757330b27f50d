"""What the player chose, in one small JSON file that the launch can read without the database."""

import contextlib
import json
import os
from pathlib import Path
from typing import TypeVar

from sweeper.errors import FormatError, SweeperError
from sweeper.files import decode, file_error, read_bytes, write_atomically

Value = TypeVar("Value")

MOST_BYTES = 1 << 20


class Settings:
    """Keys that this version does not know are kept, and so are another window's changes."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.json"
        self.problem: SweeperError | None = None
        """Why the file could not be read, if it could not. The defaults then apply."""
        self._unsaved: dict[str, object] = {}
        try:
            self._values = self._read()
        except SweeperError as error:
            self._values = {}
            self.problem = error

    def get(self, key: str, default: Value) -> Value:
        """The stored value, unless it is missing or of another type than the default."""
        value = self._values.get(key)
        if isinstance(default, int):
            value = _as_meant(value)
        return value if type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        """The value holds at once. If it cannot be written, `save` tries again and says why."""
        self._values[key] = self._unsaved[key] = value
        with contextlib.suppress(SweeperError):
            self.save()

    def override(self, key: str, value: object) -> None:
        """A value for this run alone."""
        self._values[key] = value

    def save(self) -> None:
        if not self._unsaved:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stored = self._read()
            except FormatError:
                # Someone's editing may be in there, so the file is moved aside, not replaced.
                self.path.rename(self.path.with_name(f"settings-{os.urandom(3).hex()}.damaged"))
                stored = {}
        except OSError as error:
            raise file_error(error, self.path) from error
        text = json.dumps(stored | self._unsaved, indent=2, sort_keys=True) + "\n"
        # A link into someone's own folder of configuration files stays a link.
        write_atomically(Path(os.path.realpath(self.path)), text.encode(), durable=False)
        self._unsaved.clear()

    def _read(self) -> dict[str, object]:
        if not os.path.exists(self.path):
            return {}
        text = decode(read_bytes(self.path, MOST_BYTES))
        try:
            values = json.loads(text if text.strip() else "{}")
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise FormatError("this is not valid JSON").at(file=self.path, line=line) from None
        if not isinstance(values, dict):
            raise FormatError("the settings are not a JSON object").at(file=self.path)
        return values


def _as_meant(value: object) -> object:
    """A number or a switch as a hand or another program may have written it: "32", 32.0, "true"."""
    if isinstance(value, str):
        word = value.strip().lower()
        if word in ("true", "false"):
            return word == "true"
        with contextlib.suppress(ValueError):
            value = float(word)
    return int(value) if isinstance(value, float) and value.is_integer() else value
