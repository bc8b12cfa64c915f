"""/condition."""
