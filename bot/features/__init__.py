"""A folder for each thing that the bot does."""
