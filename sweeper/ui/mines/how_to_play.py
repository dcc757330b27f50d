"""How to Play, with small boards in the current skin."""

from tkinter import ttk

from sweeper.i18n import _, later
from sweeper.mines import tiles
from sweeper.ui.kit import photo
from sweeper.ui.play.help_page import HelpPage

LESSONS = (
    (
        "X10 110 000",
        later("Open every cell that has no mine"),
        later("Click a cell to open it. If it holds a mine, you lose. The first click is safe."),
    ),
    (
        "*21 12* 011",
        later("A number counts the mines it touches"),
        later(
            "The 2 in the middle touches two mines: corners count too. A blank cell touches none."
        ),
    ),
    (
        "F10 110 000",
        later("Flag the mines that you are sure of"),
        later(
            "These 1s touch just one covered cell, so it is a mine. To flag it, right-click, "
            "Ctrl+click, or click in Flag Mode."
        ),
    ),
    (
        "FHH 11H HHH",
        later("Use your flags to find safe cells"),
        later(
            "The middle 1 has its flag, so its other neighbours are safe. A click on the 1 opens "
            "them all, which is called a chord."
        ),
    ),
)
_KEYS = (
    (("←↑↓→",), later("Move the cursor")),
    (("space", "Return"), later("Open, or chord")),
    (("f",), later("Flag")),
    (("m",), later("Flag Mode")),
    (("h",), later("Hint")),
    (("w",), later("Why?")),
    (("o",), later("Show Odds")),
    (("r",), later("Replay")),
    (("Mod+z",), later("Undo")),
    (("p", "Escape"), later("Pause")),
    (("F2",), later("New Game")),
    (("F3",), later("Same Board Again")),
    (("1", "2", "3"), later("Levels")),
    (("Mod+plus", "Mod+minus"), later("Zoom")),
)


class HowToPlay(HelpPage):
    def build(self, body: ttk.Frame) -> None:
        pictures = self.services.skin.sprites("cells", self.theme.px(26))
        names = zip(tiles.LETTERS, tiles.NAMES, strict=True)
        self.add_lessons(LESSONS, {letter: photo(self, pictures[name]) for letter, name in names})
        label = self.theme.system.label
        self.add_keys([("  ".join(map(label, keys)), _(meaning)) for keys, meaning in _KEYS])
        self.add_close(
            _(
                "Above the board are the mines left to flag, and your time in seconds.\n"
                "The Hint button helps when you are stuck, and Why? explains a loss."
            )
        )
