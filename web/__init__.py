"""The page, and putting the site together."""
