"""The parts of the match activity: its camera, HUD, calls, recorder, tally, awards and career."""
