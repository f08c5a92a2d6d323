"""Saturday Morning Adventure, by DecisionParalysis."""
