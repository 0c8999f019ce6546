"""The only code that knows whether the game is in a browser or in a window."""
