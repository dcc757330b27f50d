"""What is kept in the data directory: history, settings and unfinished games."""
