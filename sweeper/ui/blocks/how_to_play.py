"""Blocks on one page: three pictures, the modes and the player's own keys."""

from tkinter import ttk

from sweeper.blocks import KINDS
from sweeper.i18n import _, later
from sweeper.text import blocks as texts
from sweeper.text.names import mode_name
from sweeper.ui.blocks.controls import ACTION_NAMES, chosen_bindings, key_labels
from sweeper.ui.blocks.well import Look
from sweeper.ui.play.help_page import HelpPage

# A letter is a block of that piece, g the ghost and a dot an empty cell.
_LESSONS = (
    (
        "..OO.. ..OO.. ...... J.gg.L JJggLL",
        later("Fill rows"),
        later(
            "Steer and turn each piece as it falls; its outline shows where it will land. "
            "A full row vanishes. The game ends when the pile reaches the top."
        ),
    ),
    (
        ".....I OOLLLg OOLSSg JZSSTg JJJTTg",
        later("Clear four at once"),
        later(
            "Four rows are worth twice as much as four singles. Hold keeps a piece for later, "
            "and clearing with piece after piece earns a combo."
        ),
    ),
    (
        "...... ...... ZZ...L JTTTLL JJTSSO",
        later("Spin a T"),
        later(
            "Turn a T into a gap as its last move for a T-spin. Spins and fours that follow one "
            "another are back-to-back, and worth half as much again."
        ),
    ),
)


class HowToPlay(HelpPage):
    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        look = Look(self.theme, self.services.skin, px(16))
        names = {".": "empty", "g": "ghost"} | {kind: kind for kind in KINDS}
        self.add_lessons(_LESSONS, {letter: look.blocks[name] for letter, name in names.items()})
        system, keys = self.theme.system, chosen_bindings(self.services.settings, self.theme)
        self.add_keys([(key_labels(system, keys[a]), _(name)) for a, name in ACTION_NAMES.items()])
        ttk.Separator(body).grid(columnspan=3, sticky="we", pady=px(8))
        for row, (mode, goal) in enumerate(texts.GOALS.items(), len(_LESSONS) + 1):
            label = ttk.Label(body, text=mode_name(mode), style="Bold.TLabel")
            label.grid(row=row, sticky="w", pady=px(2))
            label = ttk.Label(body, text=_(goal))
            label.grid(row=row, column=1, columnspan=2, sticky="w", padx=px(16))
        self.add_close()
