"""/career."""
