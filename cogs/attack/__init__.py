"""/attack and /cast."""
