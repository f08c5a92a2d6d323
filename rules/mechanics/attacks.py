"""Attacks and healing, for games with hit points."""

from rules.core.values import Value


class AttackOutcome(Value):
    """What one attack did."""
