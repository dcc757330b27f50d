"""Minesweeper: its rules, gestures and metrics, with no window and no clock."""
