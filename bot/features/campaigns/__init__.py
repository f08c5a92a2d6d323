"""A server's campaigns: their GMs, channels and settings."""
