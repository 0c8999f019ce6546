"""The picture. Drawing reads the world and never writes to it, and needs no window."""
