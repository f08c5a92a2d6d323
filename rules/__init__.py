"""The games, as data and pure functions: no Discord, no database, no clock, dice passed in."""
