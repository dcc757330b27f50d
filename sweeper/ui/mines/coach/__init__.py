"""Hints, odds, verdicts, and the replay with its review."""
