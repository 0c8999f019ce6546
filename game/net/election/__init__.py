"""Decides which page hosts a room that has no server. It has no sockets or clock: events go in, commands come out."""
