"""/odds."""
