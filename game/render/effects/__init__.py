"""Effects: flat shapes and ribbons that blend over the finished scene. None of them changes the game."""
