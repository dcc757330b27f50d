"""Blocks, the falling-block game: its rules, without a clock or a window."""
