"""Builds the static site from the page in web/ and the rest of the game. None of this is sent to the browser."""
