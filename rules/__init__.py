"""The game, as values and functions: no Discord, SQL, clock or global random."""
