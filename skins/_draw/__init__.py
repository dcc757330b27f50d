"""Draws the bundled skins. Run `python -m skins._draw` from the top of a clone."""
