"""Code a bot: its screen, and the matches that it shows. The page downloads this package when it is first wanted."""
