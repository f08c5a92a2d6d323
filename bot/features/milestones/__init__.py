"""Levelling up."""
