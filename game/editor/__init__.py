"""The level editor, which is the same in the page and the window."""
