"""Untold: the Discord bot."""
