"""Every setting, declared once with its key, its type and its default."""

import contextlib
import json
import os
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any, Generic, Self, TypeVar, overload

from sweeper.errors import FormatError, SweeperError
from sweeper.files import as_file_error, decode, move, read_bytes, write_atomically
from sweeper.game import Subscribers
from sweeper.mines import LEVELS, Difficulty, Rules, custom

MAX_BYTES = 1 << 20
KEY_DELAYS = range(501)
KEY_RATES = range(201)

Value = TypeVar("Value")


class Setting(Generic[Value]):
    """An attribute of Settings. A stored value of the wrong kind gives way to the default."""

    def __init__(
        self, default: Value, allowed: Container[Value] | None = None, key: str = ""
    ) -> None:
        self.default = default
        self.allowed = allowed
        self.key = key

    def __set_name__(self, _owner: type, name: str) -> None:
        self.key = self.key or name

    @overload
    def __get__(self, settings: None, _owner: type) -> Self: ...

    @overload
    def __get__(self, settings: "Settings", _owner: type) -> Value: ...

    def __get__(self, settings: "Settings | None", _owner: type) -> Self | Value:
        return self if settings is None else settings.get(self)

    def __set__(self, settings: "Settings", value: Value) -> None:
        settings.set(self, value)

    def read(self, stored: Any) -> Value:
        """Raises KeyError, ValueError or TypeError for a value that does not suit this setting."""
        value: Value = _READERS[type(self.default)](stored)
        if self.allowed is not None and isinstance(value, str):
            value = type(value)(value.lower())
        if self.allowed is not None and value not in self.allowed:
            raise ValueError
        return value


class Settings:
    """Reading an attribute gives the player's choice, and assigning to it remembers a new one.

    The file keeps the keys that this version lacks, and another window's changes.
    """

    skin = Setting("")
    """This is empty until the player picks a skin."""
    language = Setting("")
    """While this is empty, the language follows the system."""
    folder = Setting("")
    """The folder in which the last file dialog ended."""
    export_format = Setting(".sweep", key="export-format")
    animation = Setting(True)
    sound = Setting(False)
    window = Setting(dict[str, object]())
    """The main window's place and size, and whether it is maximised."""
    player = Setting(dict[str, object]())
    """The name and the key of the current player. It starts empty, for the first player."""

    difficulty = Setting(LEVELS["beginner"])
    custom = Setting(LEVELS["beginner"])
    """The last custom size, if there has been one."""
    hard = Setting(False)
    """Whether no-guess boards are of the hard grade."""
    classic_first_click = Setting(False)
    cell = Setting(0)
    """The size of a cell in pixels, or 0 for the automatic size."""
    question_marks = Setting(True)
    chord_click = Setting("single", allowed=("single", "double", "never"))
    flag_mode = Setting(False)
    pause_unfocused = Setting(False)
    ripple = Setting(False)
    live_line = Setting(False)
    """Whether a line shows 3BV, speed and efficiency, during a game and after it."""
    pace_line = Setting(False)
    tenths = Setting(False)
    dim_finished = Setting(False)
    auto_flag = Setting(False)
    steps_offered = Setting(dict[str, object]())
    """For each player's key, the day on which each next step was last offered after a game."""

    blocks_mode = Setting("")
    """This is empty until the first game of Blocks."""
    blocks_cell = Setting(0)
    blocks_keys = Setting(dict[str, object]())
    blocks_delay = Setting(167, allowed=KEY_DELAYS)
    """The milliseconds before a held Left or Right starts to repeat."""
    blocks_rate = Setting(33, allowed=KEY_RATES)
    """The milliseconds between its repeats."""
    blocks_soft_drop = Setting(50, allowed=KEY_RATES)
    """The milliseconds that a soft drop takes for a row at level 1."""

    def __init__(self, home: Path) -> None:
        self.changed: Subscribers[Callable[[], object]] = Subscribers()
        self._path = home / "settings.json"
        self._unsaved: dict[str, object] = {}
        self._file_problem: SweeperError | None = None
        try:
            self._values = self._read()
        except SweeperError as error:
            self._values, self._file_problem = {}, error

    @property
    def rules(self) -> Rules:
        """The rules of the next game of Minesweeper."""
        hard = self.hard and self.difficulty.no_guess
        return Rules(self.difficulty, hard, opening=not self.classic_first_click)

    def remember(self, rules: Rules) -> None:
        """Keep the board of these rules for the next game. The first click is a preference."""
        self.difficulty, self.hard = rules.difficulty, rules.hard
        if rules.level == "custom":
            self.custom = rules.difficulty._replace(no_guess=False)

    @property
    def problem(self) -> SweeperError | None:
        """Why the file, or one of its values, gives way to the default."""
        for setting in vars(Settings).values():
            if isinstance(setting, Setting) and setting.key in self._values:
                try:
                    setting.read(self._values[setting.key])
                except (KeyError, ValueError, TypeError):
                    cause = FormatError("the value of '{key}' cannot be used", key=setting.key)
                    return cause.at(file=self._path)
        return self._file_problem

    def get(self, setting: Setting[Value]) -> Value:
        with contextlib.suppress(KeyError, ValueError, TypeError):
            return setting.read(self._values[setting.key])
        return setting.default

    def override(self, setting: Setting[Value], value: Value) -> None:
        """Use a value for this run alone."""
        self._values[setting.key] = value

    def set(self, setting: Setting[Value], value: Value) -> None:
        """The value holds at once. If it cannot be written, `save` tries again and says why."""
        stored = value._asdict() if isinstance(value, Difficulty) else value
        self._values[setting.key] = self._unsaved[setting.key] = stored
        with contextlib.suppress(SweeperError):
            self.save()
        self.changed.tell(lambda callback: callback())

    def save(self) -> None:
        if not self._unsaved:
            return
        with as_file_error(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stored = self._read()
            except FormatError:
                # Someone's editing may be in there, so the file is moved aside, not replaced.
                move(self._path, self._path.with_name(f"settings-{os.urandom(3).hex()}.damaged"))
                stored = {}
        text = json.dumps(stored | self._unsaved, indent=2, sort_keys=True) + "\n"
        # A link into someone's own folder of configuration files stays a link.
        write_atomically(Path(os.path.realpath(self._path)), text.encode(), durable=False)
        self._unsaved.clear()

    def _read(self) -> dict[str, object]:
        if not os.path.exists(self._path):
            return {}
        text = decode(read_bytes(self._path, MAX_BYTES))
        try:
            values = json.loads(text if text.strip() else "{}")
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise FormatError("this is not valid JSON").at(file=self._path, line=line) from None
        if not isinstance(values, dict):
            raise FormatError("the settings are not a JSON object").at(file=self._path)
        return values


# A person or another program may write 32 as "32" or 32.0, and true as "True".


def _switch(stored: object) -> bool:
    return bool(["false", "true"].index(str(stored).strip().lower()))


def _whole_number(stored: object) -> int:
    number = float(str(stored))
    if not number.is_integer():
        raise ValueError
    return int(number)


def _difficulty(stored: dict[str, object]) -> Difficulty:
    size = custom(*(_whole_number(stored[key]) for key in ("rows", "cols", "mines")))
    return size._replace(no_guess=str(stored.get("no_guess")).strip().lower() == "true")


_READERS: dict[type, Callable[[Any], Any]] = {
    bool: _switch,
    int: _whole_number,
    # These two raise TypeError for a value of any other type.
    str: str.__str__,
    dict: dict.copy,
    Difficulty: _difficulty,
}
