"""Discord's commands: a thin cog for each family, with its cards and buttons. What they share is in `bot.ui`."""
