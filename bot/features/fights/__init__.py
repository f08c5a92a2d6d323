"""Turn order, attacks, hit points, mana and conditions."""
