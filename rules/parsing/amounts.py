"""Amounts of damage, healing and mana: `-7`, `+2d4`, `=10`."""

import re
from typing import NamedTuple, Self

from rules.core.dice import Chance
from rules.core.refusal import Refusal
from rules.core.rolls import Check, Roll
from rules.core.text import fold, quote
from rules.parsing import notation


class MissingSign(Refusal):
    """A bare amount, which could be a loss, a gain or a new value."""

    def __init__(self, amount: str) -> None:
        super().__init__(f"Is that -{amount}, +{amount} or ={amount}?")
        self.amount = amount


class Adjustment(NamedTuple):
    """`-7`, `+2d4` or `=10`, rolled. The sign applies to the whole amount."""

    sign: str
    roll: Roll

    @classmethod
    def read(cls, text: str, chance: Chance) -> Self:
        text = text.strip()
        first = fold(text[:1])
        sign, amount = (first, text[1:]) if first in ("-", "+", "=") else ("", text)
        if not (re.search(r"\d", amount) and re.fullmatch(r"[\W\ddkhl]+", fold(amount))):
            raise Refusal(f"{quote(text)} is no amount. Try -7, +2d4 or =10: numbers and dice.")
        formula = notation.read(amount)
        if not sign:
            raise MissingSign(fold(amount))
        return cls(sign, Check(formula).roll(chance))

    @property
    def amount(self) -> int:
        return max(0, self.roll.total)

    def applied_to(self, current: int) -> int:
        return {"+": current + self.amount, "-": current - self.amount, "=": self.amount}[self.sign]
