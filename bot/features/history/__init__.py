"""Changes to a sheet: seeing them, making them and taking them back."""
