"""Loot: things that are found, used up, given and dropped."""
