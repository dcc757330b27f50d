"""The theme, widgets, dialogs, timers and menus that every window is built from."""
