"""/advance and /xp."""
