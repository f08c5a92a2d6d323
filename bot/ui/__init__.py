"""Cards, and what their buttons and forms do."""
