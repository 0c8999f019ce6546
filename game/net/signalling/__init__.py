"""Carries the notes by which two pages set up a WebRTC connection. Like the election, it has no sockets or clock."""
