"""Drills, and trying one's own mistakes again."""
