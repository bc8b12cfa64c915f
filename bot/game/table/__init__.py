"""A game as a whole: its rules, GMs and channels, rest, and erasure."""
