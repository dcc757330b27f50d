"""settings.json: one small file, which the launch can read without the database."""

import contextlib
import json
import os
from pathlib import Path

from sweeper.errors import FormatError, SweeperError
from sweeper.files import decode, file_error, move, read_bytes, write_atomically

MAX_BYTES = 1 << 20


class SettingsFile:
    """Keys that this version does not know are kept, and so are another window's changes."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.json"
        self.problem: SweeperError | None = None
        """Why the file could not be read, if it could not. The defaults then apply."""
        self._unsaved: dict[str, object] = {}
        try:
            self.values = self._read()
        except SweeperError as error:
            self.values = {}
            self.problem = error

    def set(self, key: str, value: object) -> None:
        """The value holds at once. If it cannot be written, `save` tries again and says why."""
        self.values[key] = self._unsaved[key] = value
        with contextlib.suppress(SweeperError):
            self.save()

    def save(self) -> None:
        if not self._unsaved:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stored = self._read()
            except FormatError:
                # Someone's editing may be in there, so the file is moved aside, not replaced.
                move(self.path, self.path.with_name(f"settings-{os.urandom(3).hex()}.damaged"))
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
        text = decode(read_bytes(self.path, MAX_BYTES))
        try:
            values = json.loads(text if text.strip() else "{}")
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise FormatError("this is not valid JSON").at(file=self.path, line=line) from None
        if not isinstance(values, dict):
            raise FormatError("the settings are not a JSON object").at(file=self.path)
        return values
