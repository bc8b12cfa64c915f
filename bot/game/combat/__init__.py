"""A channel's fight: setting it up, blows, turns, Undo and Fate."""
