"""/lookup."""
