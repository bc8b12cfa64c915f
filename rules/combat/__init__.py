"""What every kind of fight shares: the encounter, its fighters, attack rolls, hits and spells."""
