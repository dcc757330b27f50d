"""The windows of Blocks."""
