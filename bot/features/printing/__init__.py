"""Paper: character sheets, and the campaign as a book."""
