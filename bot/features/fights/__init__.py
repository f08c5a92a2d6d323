"""Hit points, mana and turn order."""
