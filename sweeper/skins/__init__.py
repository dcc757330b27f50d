"""Find, load, check and scale skins."""
