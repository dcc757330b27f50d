"""Boards that logic alone can clear."""

from sweeper.mines.generator.no_guess import no_guess_layout

__all__ = ["no_guess_layout"]
