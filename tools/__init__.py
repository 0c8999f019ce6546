"""For working on the game: checks, benchmarks, and the scripts that make its pictures."""
