"""The campaign's story: who its characters turned out to be."""
