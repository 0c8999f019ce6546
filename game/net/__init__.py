"""Online play as both ends know it, and the client: messages, prediction and the connection."""
