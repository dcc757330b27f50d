"""Reasoning about a board from what the player can see."""
