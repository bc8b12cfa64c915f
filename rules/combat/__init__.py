"""Fighting: one hit, one attack, one spell, one brawl."""
