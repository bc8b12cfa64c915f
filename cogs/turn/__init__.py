"""The turn card, and its buttons and menus."""
