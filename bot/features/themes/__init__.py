"""Revealing a Theme, and asking what one covers."""
