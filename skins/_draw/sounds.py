"""The default sounds: a few soft notes each, like those of a small wooden xylophone."""

import math
import struct
import wave
from pathlib import Path
from typing import NamedTuple

_RATE = 22_050
_ATTACK_SECONDS = 0.003


class Note(NamedTuple):
    semitones: int
    """The pitch, counted from middle C."""
    start: float
    length: float
    volume: float


def _run(semitones: tuple[int, ...], gap: float, length: float, volume: float) -> list[Note]:
    return [Note(pitch, place * gap, length, volume) for place, pitch in enumerate(semitones)]


_SOUNDS = {
    "open": [Note(12, 0, 0.06, 0.16)],
    "opening": _run((12, 16, 19), 0.035, 0.12, 0.14),
    "flag": _run((19, 24), 0.025, 0.05, 0.13),
    "loss": _run((4, 0, -5), 0.08, 0.34, 0.22),
    "win": _run((12, 16, 19, 24), 0.08, 0.36, 0.18),
    "record": [*_run((12, 16, 19, 24, 19, 24), 0.08, 0.3, 0.17), Note(28, 0.48, 0.45, 0.18)],
    "lock": [Note(0, 0, 0.07, 0.2)],
    "rows": _run((7, 14, 19), 0.05, 0.2, 0.17),
}


def write(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, notes in _SOUNDS.items():
        frames = int(_RATE * max(note.start + note.length for note in notes))
        levels = (sum(_level(note, frame / _RATE) for note in notes) for frame in range(frames))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, _RATE, frames, "NONE", ""))
            file.writeframes(struct.pack(f"{frames}h", *(round(32767 * each) for each in levels)))


def _level(note: Note, time: float) -> float:
    """A note swells and fades to nothing, because a sudden start or end is heard as a click."""
    age = time - note.start
    if not 0 <= age < note.length:
        return 0
    fade = (1 - age / note.length) ** 3
    angle = math.tau * 261.63 * 2 ** (note.semitones / 12) * age
    tone = math.sin(angle) + 0.25 * fade * math.sin(2 * angle) + 0.1 * fade * math.sin(4 * angle)
    return note.volume * min(age / _ATTACK_SECONDS, 1) * fade * tone
