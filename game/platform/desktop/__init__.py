"""The game in a desktop window. None of it is sent to the browser."""
