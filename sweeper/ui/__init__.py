"""The windows. No other package imports tkinter."""
