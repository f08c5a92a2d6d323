"""What is stored about a person: seen, downloaded and erased."""
