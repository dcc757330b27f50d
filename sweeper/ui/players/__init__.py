"""The windows in which players are added, renamed and removed."""
