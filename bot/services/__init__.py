"""One function for each thing a user can do: rights, rules and one transaction."""
