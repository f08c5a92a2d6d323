"""The one way to say no."""


class Refusal(Exception):
    """What is wrong and what to do next, as plain text fit to show a player."""
