"""Work out mine probabilities and best guesses from what a player can see of a game."""

from sweeper.mines.solver.guessing import Guess, best_guess
from sweeper.mines.solver.odds import Solution, draw_mines, solve
from sweeper.mines.solver.position import Position

__all__ = ["Guess", "Position", "Solution", "best_guess", "draw_mines", "solve"]
