"""Erasing what is stored about a user, and about a server that has removed the bot."""
