"""Knows what the files of a skin are called."""

from sweeper.skins.sounds import SOUNDS

CELLS = ("covered", "pressed", *"012345678", "flag", "question", "wrong-flag", "mine", "exploded")
FACES = ("face-ready", "face-press", "face-won", "face-lost")
DIGITS = tuple(f"digit-{digit}" for digit in (*"0123456789", "minus"))
BLOCKS = tuple(f"block-{block}" for block in (*"iotszjl", "ghost", "empty"))
PICTURES = (*CELLS, *FACES, *DIGITS, *BLOCKS)
MANIFEST = "skin.toml"
SOUND_FILES = tuple(f"{sound}.wav" for sound in SOUNDS)

BOARD, FRAME, COUNTER = "board", "window-frame", "counter-box"
EXTRAS = (BOARD, FRAME, COUNTER)
"""A skin can do without these pictures."""
MARKS = ("flag", "question", "wrong-flag")
# Other programs have files called "board" that are screenshots or backgrounds.
BOARD_STEM = "whole-board"
_ROLES = {name: name for name in (*PICTURES, FRAME, COUNTER)} | {BOARD_STEM: BOARD}

# Where two files give the same picture, the earlier suffix wins.
PICTURE_SUFFIXES = (
    *(".png", ".webp", ".bmp", ".gif", ".jpg", ".jpeg", ".jfif"),
    *(".tif", ".tiff", ".avif", ".jp2", ".tga", ".pcx", ".ppm", ".qoi"),
)
SVG_SUFFIXES = (".svg", ".svgz")
HEIC_SUFFIXES = (".heic", ".heif")


def is_system_file(name: str) -> bool:
    """Tell whether the operating system made this file or folder, and not the author."""
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)


def is_unreadable_picture(name: str) -> bool:
    return name.lower().endswith(SVG_SUFFIXES + HEIC_SUFFIXES)


def preference(file: str) -> tuple[int, int, str]:
    """Sort the files that give the same picture: by format, and then by the shorter name."""
    suffix = "." + file.lower().rpartition(".")[2]
    return PICTURE_SUFFIXES.index(suffix) if is_picture(file) else 0, len(file), file


def is_manifest(name: str) -> bool:
    # Notepad adds .txt, and Windows then hides it.
    return name.lower() in (MANIFEST, MANIFEST + ".txt")


def stem_of(name: str) -> str:
    """Spell a file's name our way, without its suffix, even one that was typed twice."""
    stem = name.lower().rpartition(".")[0] or name.lower()
    if is_picture(stem):
        stem = stem.rpartition(".")[0]
    return stem.strip().replace("_", "-").replace(" ", "-")


def role_of(name: str) -> str | None:
    """Tell by its exact name which picture or sound a file is, or that it is the MANIFEST."""
    if is_manifest(name):
        return MANIFEST
    if name.lower() in SOUND_FILES:
        return name.lower()
    return _ROLES.get(stem_of(name)) if is_picture(name) else None
