"""Making and editing a character, one form or tap at a time."""
