"""Themes to tap, for a player with no idea."""
