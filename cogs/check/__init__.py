"""/check and /oppose."""
