"""The SQLite database of finished games, players and training."""
