"""Discord: a thin cog for each command family, with its cards and buttons beside it."""
