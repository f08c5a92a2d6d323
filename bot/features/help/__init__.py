"""How to begin, and the rules in brief."""
