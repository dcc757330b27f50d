"""The colours in which the three modern skins differ."""

from typing import NamedTuple

from .drawing import Paint


class Theme(NamedTuple):
    covered: Paint
    lip: str
    pressed: str
    open: str
    numbers: tuple[str, ...]
    ink: str
    halo: str
    cloth: str
    fold: str
    mine: Paint
    glint: str
    blast: Paint
    counter: str
    well: str
    ghost: str
    blocks: tuple[str, ...]
    bold: bool = False


LIGHT = Theme(
    covered=("#9cbdf0", "#8fb2ea"),
    lip="#7598d4",
    pressed="#d3e0f5",
    open="#ffffff",
    numbers=(
        *("#1a63d8", "#17803a", "#d62839", "#6b34c4"),
        *("#a85400", "#077b8a", "#1d2433", "#b5238f"),
    ),
    ink="#1f2a44",
    halo="#ffffff",
    cloth="#ee3b45",
    fold="#c82333",
    mine=("#46536f", "#1a2236"),
    glint="#ffffffd0",
    blast=("#f2525a", "#dc2f3f"),
    counter="#26324d",
    well="#ffffff",
    ghost="#6d7fa3",
    blocks=("#22b8d6", "#f7c325", "#a45de8", "#45c163", "#f0525c", "#3f7cf0", "#fa8c2e"),
)

DARK = Theme(
    covered=("#5d6d92", "#526184"),
    lip="#3f4b69",
    pressed="#364059",
    open="#222836",
    numbers=(
        *("#6fb1ff", "#62d686", "#ff7d85", "#bf9bff"),
        *("#ffb454", "#45dbe0", "#f0f3fa", "#ff86d8"),
    ),
    ink="#f3f6fd",
    halo="#3a4561",
    cloth="#ff8a8a",
    fold="#ff5f6d",
    mine=("#e6ebf7", "#9eabc7"),
    glint="#ffffff",
    blast=("#e8474f", "#c92638"),
    counter="#e8edf8",
    well="#222836",
    ghost="#8e9cbd",
    blocks=("#35c8e6", "#fad03c", "#b377f2", "#56d174", "#f7626c", "#548df7", "#fc9a42"),
)

HIGH_CONTRAST = Theme(
    covered="#e8e8e8",
    lip="#a6a6a6",
    pressed="#6b6b6b",
    open="#000000",
    numbers=(
        *("#63b8ff", "#3dff6e", "#ff7070", "#ffee33"),
        *("#ffa52e", "#2effff", "#ffffff", "#ff7dff"),
    ),
    ink="#000000",
    halo="#ffffff",
    cloth="#c40012",
    fold="#c40012",
    mine="#ffffff",
    glint="#000000",
    blast="#d10014",
    counter="#ffffff",
    well="#000000",
    ghost="#ffffff",
    blocks=("#2effff", "#ffee33", "#ee8cff", "#3dff6e", "#ff7070", "#7db4ff", "#ffa52e"),
    bold=True,
)
