"""The windows that open, save, import, export and rescue games."""
