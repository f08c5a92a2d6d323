"""Samsara, by The Fiendish Dr. Samsara."""
