"""The process: the Discord client, its settings, the command line and the demo."""
