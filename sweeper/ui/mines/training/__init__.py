"""The Drills window and Practise My Mistakes."""

from sweeper.ui.mines.training.drills import Drills
from sweeper.ui.mines.training.mistakes import MistakesWindow

__all__ = ["Drills", "MistakesWindow"]
