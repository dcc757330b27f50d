"""Make boards that logic alone can clear."""

from sweeper.mines.generator.no_guess import needs_guess, no_guess_layout

__all__ = ["needs_guess", "no_guess_layout"]
