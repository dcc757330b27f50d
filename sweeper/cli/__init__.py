"""Each command is a function `run_NAME(parser)` that returns its status."""
