"""What the bot knows of any game: sheets, values, rolls and refusals."""
