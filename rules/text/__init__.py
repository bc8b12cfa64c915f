"""Reading what people type: names in English and Polish, and sums of money."""
