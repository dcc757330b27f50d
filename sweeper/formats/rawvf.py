"""Reads and writes .rawvf: `Key: value` lines, a grid under `Board:`, and a line per event."""

import codecs
import itertools
import json
import re

import sweeper
from sweeper import files
from sweeper.errors import FormatError, excerpt
from sweeper.formats import fields, recording
from sweeper.formats.fields import cut_short
from sweeper.formats.mouse import is_known_board, mouse_events
from sweeper.formats.recording import MAX_EVENTS, Event
from sweeper.mines import UNITS, Difficulty, Kind, Layout, Minesweeper, check
from sweeper.mines.metrics import figures

LONGEST_HEADER = 1 << 16

_OTHER_RULES = ("Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_OFF = ("", "off", "0", "no", "false")
_LEVELS = {"beginner8": "Beginner", "intermediate": "Intermediate", "expert": "Expert"}
# A mode is free text, and is read by its words. Metasweeper writes "guessable" and "solvable".
_DENIAL = r"\b(?P<denied>(?:no|non|not|without) )?"
_HELPED = re.compile(_DENIAL + r"(?:upk|lucky|cheat\w*|hint\w*|assist\w*|guessable)\b")
_NO_GUESS = re.compile(_DENIAL + r"(?:ng|non? ?guess\w*|guess ?(?:free|less)|solvable)\b")
_BOARD = re.compile(rb"(?im)^[ \t]*board[ \t]*:[ \t]*$")
_LINE = re.compile(rb"\S[^\n]*")
_IS_MINE = bytes(byte == ord("*") for byte in range(256))
# This takes the time, the kind, and the position if it is well formed. The column and row before
# the position are skipped, because programs count them differently.
_EVENT = re.compile(
    rb"(?im)^[ \t]*+([-+]?[0-9][-0-9.,]*+)[ \t]++(mv|[lrm][cr]|sc|cc|pf|mt)\b"
    rb"(?:[-0-9 \t]*+\([ \t]*+(-?[0-9]{1,10})[ \t,]++(-?[0-9]{1,10})[ \t]*+\))?"
)

Header = dict[str, str]


def recognise(data: bytes) -> bool:
    start = _plain(data[:LONGEST_HEADER])
    has_size = re.search(rb"(?im)^[ \t]*+(width|height)[ \t]*:", start)
    return b"rawvf_version" in start[:100].lower() or bool(has_size and _BOARD.search(start))


def read(data: bytes) -> Minesweeper:
    board = _BOARD.search(_plain(data[:LONGEST_HEADER]))
    if board is None:
        raise FormatError("the file is cut short or is no replay: it has no 'Board:' line")
    text = _plain(data)
    pairs = (line.partition(b":") for line in text[: board.start()].split(b"\n"))
    header = {fields.name(key).lower(): fields.name(value) for key, colon, value in pairs if colon}
    helped, no_guess = _conditions(header)
    layout, end = _layout(header, text, board.end())
    return recording.play(
        layout,
        _events(text, end),
        program=f"{header.get('program', '')} {header.get('version', '')}".strip(),
        player=header.get("player", ""),
        date=fields.written_date(header.get("timestamp", "")),
        helped=helped,
        no_guess=no_guess,
        cell_size=_number(header, "SquareSize") if header.get("squaresize") else UNITS,
        question_marks=_is_on(header, "Marks" if "marks" in header else "QuestionMarks"),
        click_chords=_is_on(header, "SuperClick"),
    )


def _plain(data: bytes) -> bytes:
    """Return the text with LF line ends, and with a byte for each ASCII letter.

    It stays bytes, since the names in one file can differ in their encoding.
    """
    if json.detect_encoding(data) not in ("utf-8", "utf-8-sig"):
        data = files.decode(data).encode()
    data = data.replace(codecs.BOM_UTF8, b"")
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _is_on(header: Header, key: str) -> bool:
    return header.get(key.lower(), "").lower() not in _OFF


def _number(header: Header, key: str) -> int:
    value = header.get(key.lower())
    if value is None:
        raise FormatError("the header has no '{key}'", key=key)
    if not re.fullmatch(r"[0-9]{1,9}", value):
        raise FormatError("'{key}' is '{value}', not a number", key=key, value=excerpt(value))
    return int(value)


def _conditions(header: Header) -> tuple[bool, bool]:
    """Return whether the game is helped, and no-guess."""
    # "ClassicNG" and "no_guess" are two words each.
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header.get("mode", ""))
    words = " ".join(re.findall(r"[a-z]+", spaced.lower()))
    changed = [key for key in _OTHER_RULES if _is_on(header, key)]
    if header.get("lives") == "1":
        changed.remove("Lives")
    if "recursive" in words:
        changed.append(excerpt(header["mode"]))
    if changed:
        raise FormatError(
            "'{rule}' is a change of rules that Sweeper does not play", rule=changed[0]
        )
    helped = any(not match["denied"] for match in _HELPED.finditer(words))
    no_guess = any(not match["denied"] for match in _NO_GUESS.finditer(words))
    return helped, no_guess or _is_on(header, "NoGuess")


def _layout(header: Header, text: bytes, start: int) -> tuple[Layout, int]:
    """Return the mines, and where in the text their grid ends."""
    cols, rows = _number(header, "Width"), _number(header, "Height")
    check(Difficulty(rows, cols, 0))
    lines = list(itertools.islice(_LINE.finditer(text, start), rows + 1))
    for row, line in enumerate(lines):
        cells = line[0].rstrip()
        # A line that follows the grid must not look like a further row of it.
        is_row = len(cells) == cols and not cells.strip(b"*012345678" if row < rows else b"*0")
        if is_row != (row < rows):
            raise FormatError(
                "'{line}' does not fit a board of {rows} lines of {cols} signs, each * or 0",
                line=excerpt(fields.name(cells)),
                rows=rows,
                cols=cols,
            ).at(line=text.count(b"\n", 0, line.start()) + 1)
    if len(lines) < rows:
        raise cut_short()
    grid = b"".join(line[0].rstrip() for line in lines[:rows])
    return Layout(rows, cols, grid.translate(_IS_MINE)), lines[rows - 1].end()


def _events(text: bytes, start: int) -> list[Event]:
    events: list[Event] = []
    pointer = (0, 0)
    for count, match in enumerate(_EVENT.finditer(text, start), 1):
        recording.check_count(count)
        seconds, word, x, y = match.groups()
        kind = word.decode().lower()
        try:
            time = round(float(seconds.replace(b",", b".")) * 1000)
            if kind != "mt":
                pointer = int(x), int(y)
            events.append((time, kind, *pointer))
        except (TypeError, ValueError, OverflowError):
            if kind == "mv":
                continue  # The game is the same without it.
            line, line_end, _rest = text[match.start() :].partition(b"\n")
            if not line_end:
                break  # A recording may stop anywhere, even within a line.
            error = FormatError("'{line}' is not a mouse event", line=excerpt(fields.name(line)))
            raise error.at(line=text.count(b"\n", 0, match.start()) + 1) from None
    return events


def write(game: Minesweeper, layout: Layout) -> bytes:
    size, cols = game.difficulty, game.difficulty.cols
    marks = any(move.kind == Kind.QUESTION for move in game.record.moves)
    events = mouse_events(game, game.record.moves, question_marks=marks)
    if len(events) > MAX_EVENTS:
        raise recording.too_long(".rawvf")
    header: dict[str, object] = {
        "RawVF_Version": "Rev6",
        "Program": "Sweeper",
        "Version": sweeper.__version__,
        "Player": fields.one_line(game.record.header.get("player", "")),
        "Timestamp": fields.written_date(game.record.header.get("date", "")) or None,
        "Level": _LEVELS.get(size.level, "Custom"),
        "Width": cols,
        "Height": size.rows,
        "Mines": size.mines,
        "Marks": "On" if marks else "Off",
        "Time": _seconds(game.time_ms),
        "BBBV": figures(layout).bbbv,
        "Mode": "UPK" if is_known_board(game) else "Classic",
        "NoGuess": "On" if size.no_guess else None,
    }
    grid = "".join("0*"[is_mine] for is_mine in layout.is_mine)
    lines = [f"{key}: {value}" for key, value in header.items() if value is not None]
    lines += ["Board:", *(grid[at : at + cols] for at in range(0, len(grid), cols)), "Events:"]
    lines += [
        f"{_seconds(time)} {kind} {x // UNITS + 1} {y // UNITS + 1} ({x} {y})"
        for time, kind, x, y in events
    ]
    return "".join(line + "\n" for line in lines).encode()


def _seconds(time: int) -> str:
    return f"{time // 1000}.{time % 1000:03}"
