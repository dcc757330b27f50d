"""The round-ended numerals of the modern skins, as centre lines about 60 wide and 100 high."""

from .drawing import Point, trace

_PATHS = {
    "0": "M30 -1 C9 -1 -1 20 -1 50 C-1 80 9 101 30 101 C51 101 61 80 61 50 C61 20 51 -1 30 -1",
    "1": "M9 19 L38 0 L38 100",
    "2": "M1 20 C5 7 16 -1 30 -1 C47 -1 58 10 58 26 C58 40 50 49 38 61 L1 100 L61 100",
    "3": "M2 13 C8 4 18 -1 30 -1 C46 -1 57 9 57 23 C57 38 45 48 26 48"
    " C47 48 61 57 61 74 C61 91 47 101 30 101 C16 101 5 96 -1 86",
    "4": "M47 100 L47 0 L44 0 L-6 71 L-6 73 L65 73",
    "5": "M55 0 L9 0 L4 48 C12 42 21 39 31 39 C49 39 61 51 61 69"
    " C61 89 47 101 29 101 C17 101 6 96 0 88",
    "6": "M53 5 C48 1 41 -1 34 -1 C11 -1 -2 21 -2 54 C-2 85 10 101 31 101"
    " C49 101 62 88 62 71 C62 53 49 42 32 42 C16 42 1 52 -1 68",
    "7": "M0 0 L61 0 L61 2 L20 100",
    "8": "M30 47 C14 47 3 37 3 23 C3 9 14 -1 30 -1 C46 -1 57 9 57 23 C57 37 46 47 30 47"
    " C11 47 -2 58 -2 74 C-2 90 11 101 30 101 C49 101 62 90 62 74 C62 58 49 47 30 47",
    "minus": "M8 54 L52 54",
    "?": "M2 19 C6 6 16 -1 30 -1 C46 -1 58 8 58 23 C58 44 30 44 30 63 M30 99 L30 100",
}


def numeral(name: str, x: float, y: float, height: float) -> list[list[Point]]:
    """The lines of a numeral around a centre."""
    # A nine is a six on its head.
    path, scale = (_PATHS["6"], -height / 100) if name == "9" else (_PATHS[name], height / 100)
    return [[(x + (u - 30) * scale, y + (v - 50) * scale) for u, v in n] for n in trace(path)]
