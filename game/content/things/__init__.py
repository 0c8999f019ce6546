"""The kinds of thing that a level can hold, one to a file. `Level` lists them, and `thing.py` has what they share."""
