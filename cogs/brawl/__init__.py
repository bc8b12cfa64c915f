"""/brawl: its muster, its report and their buttons."""
