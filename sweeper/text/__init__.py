"""Put games and figures into words, for the window and the commands. Nothing here uses Tk."""
