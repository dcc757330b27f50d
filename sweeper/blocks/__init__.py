"""Blocks, the falling-block game: its rules, without a clock or a window."""

from sweeper.blocks.game import ACTIONS, CLASSIC_ACTIONS, Blocks, Kind, ShapeListener
from sweeper.blocks.ground import Clear
from sweeper.blocks.held import HeldKeys
from sweeper.blocks.modes import MODES, Mode
from sweeper.blocks.pieces import KINDS, Piece
from sweeper.blocks.replay import Replay
