"""What a match is played for: nothing special, a rival, a drill or the daily challenge."""
