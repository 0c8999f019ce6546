"""The world and its step. The rules for the same bits everywhere in `game.physics` hold here too."""
