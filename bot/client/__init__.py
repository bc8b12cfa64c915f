"""The connection to Discord: who is let in, by which clock, and the worker process."""
