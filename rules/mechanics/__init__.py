"""What games may share: Themes, attributes, contests, wounds and turn order."""
