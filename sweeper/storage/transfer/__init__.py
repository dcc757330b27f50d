"""Games on their way into the history and out of it: import, export and rescue."""
