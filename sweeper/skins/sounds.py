"""Checks the WAV files with which a skin replaces sounds."""

import io
import wave

from sweeper.errors import FormatError

SOUNDS = ("open", "opening", "flag", "loss", "win", "record", "lock", "rows")
MAX_SECONDS = 3
_RATES = range(4000, 192_001)


def sound_seconds(data: bytes) -> float:
    """Measure a sound, and refuse one that the players of the three systems could not all play."""
    try:
        with wave.open(io.BytesIO(_as_plain_pcm(data))) as sound:
            channels, width, rate, frames = sound.getparams()[:4]
            # A program that writes to a pipe cannot state the true length, so it is counted.
            frames = len(sound.readframes(frames)) // (channels * width)
    except (wave.Error, EOFError, RuntimeError):
        raise FormatError("this is not a WAV file with 8-, 16- or 24-bit PCM sound") from None
    if channels > 2 or rate not in _RATES:
        raise FormatError("a sound must be mono or stereo, at 4 to 192 kHz")
    if not frames:
        raise FormatError("the sound is empty")
    if frames > MAX_SECONDS * rate:
        raise FormatError("the sound is longer than {seconds} seconds", seconds=MAX_SECONDS)
    return float(frames / rate)


def _as_plain_pcm(data: bytes) -> bytes:
    """Editors save 24 bits under an extended header, which `wave` reads only from Python 3.12."""
    start = data.find(b"fmt ") + 8
    if data[start : start + 2] == b"\xfe\xff":
        return data[:start] + data[start + 24 : start + 26] + data[start + 2 :]
    return data
