"""The GM's call for a roll, and the second chance at one that failed."""
