"""The Best Times and Statistics windows, for both games."""
