"""Files in, checked data out."""
