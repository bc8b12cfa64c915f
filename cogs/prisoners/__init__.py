"""/prisoners."""
