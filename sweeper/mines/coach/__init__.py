"""Reasons that a player can follow: hints, verdicts and the review of a game."""
