"""Bots that people write or train: what they are shown, what they may do, and the matches that they play."""
