"""The odds of every cell, and the best guess, from what the player can see."""
