"""What a fighter is worth in a fight, worked out without dice."""
