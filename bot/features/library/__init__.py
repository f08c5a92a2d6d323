"""The campaign's feats, abilities and ladders."""
