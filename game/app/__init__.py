"""What a player is doing, and the frame loop that runs it. The same on every host."""
