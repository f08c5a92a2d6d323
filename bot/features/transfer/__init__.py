"""What comes and goes as a file: exports, imports and portraits."""
