"""The toolkit: cards as values, one renderer, one router and one reply path."""
