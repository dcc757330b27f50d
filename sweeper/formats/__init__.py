"""Replay and board files: ours, and those of other programs. See docs/replay-files.md."""
