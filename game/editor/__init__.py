"""The level editor, which is the same in the page and in the window."""
