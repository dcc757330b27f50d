"""Practice positions, the course through them, and the player's own mistakes."""
