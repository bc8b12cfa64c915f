"""A game as a whole: its rules, GMs and channels, rest, prisoners, journal and the GM's own tables."""
