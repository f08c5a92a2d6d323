"""Rolling traits from a sheet, or plain dice."""
