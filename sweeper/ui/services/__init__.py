"""What a window is handed: the settings, the current skin, the game saver and the workers."""
