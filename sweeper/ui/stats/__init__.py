"""The Best Times and Statistics windows. Each is imported by its module, and loads by itself."""
