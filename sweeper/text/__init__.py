"""Sentences about games and figures, for the window and the commands. Nothing here uses Tk."""
