"""Mine probabilities and best guesses, from what a player can see of a game."""

from sweeper.mines.solver.guessing import Guess, best_guess
from sweeper.mines.solver.odds import Solution, solve
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.sampling import draw_mines

__all__ = ["Guess", "Position", "Solution", "best_guess", "draw_mines", "solve"]
