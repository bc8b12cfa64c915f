"""The brawl: the GM calls it, the players roll, and its ending is decided."""
