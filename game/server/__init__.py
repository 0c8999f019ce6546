"""The online server: rooms, their directory, and the site. Never sent to the browser."""
