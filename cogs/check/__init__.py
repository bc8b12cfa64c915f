"""/check, /oppose and /heal."""
