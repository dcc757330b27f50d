"""This is Blocks, the falling-block game, with no window and no clock."""

from sweeper.blocks.game import ACTIONS, Blocks, ShapeListener
from sweeper.blocks.ground import Clear
from sweeper.blocks.held import HeldKeys
from sweeper.blocks.modes import MODES, Mode
from sweeper.blocks.pieces import KINDS, Piece

__all__ = [
    "ACTIONS",
    "KINDS",
    "MODES",
    "Blocks",
    "Clear",
    "HeldKeys",
    "Mode",
    "Piece",
    "ShapeListener",
]
