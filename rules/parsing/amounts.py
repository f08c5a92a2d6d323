"""Amounts of damage, healing and mana: `-7`, `+2d4`, `=10`, `-1d8+STR`."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rules.core.checks import Check, Roll
from rules.core.dice import Chance
from rules.core.refusal import Refusal
from rules.core.rolls import Term, Trait
from rules.core.text import fold, quote, storable
from rules.parsing import notation
from rules.parsing.doubts import Ambiguous, Reading
from rules.parsing.notation import Saved
from rules.parsing.scanner import Scan
from rules.parsing.vocabulary import Vocabulary

_SWAPPED = {"+": "-", "-": "+"}


class MissingSign(Refusal):
    """A bare amount, which could be a loss, a gain or a new value."""

    def __init__(self, amount: str) -> None:
        super().__init__(f"Is that -{amount}, +{amount} or ={amount}?")
        self.amount = amount


class Adjustment(NamedTuple):
    """`-7`, `+2d4` or `=10`, rolled as a plain sum. The sign applies to the whole amount."""

    sign: str
    roll: Roll

    @classmethod
    def read(
        cls, text: str, chance: Chance, traits: Sequence[Trait] = (), saved: Saved | None = None
    ) -> Self:
        text = text.strip()
        first = fold(text[:1])
        sign, amount = (first, text[1:].strip()) if first in ("-", "+", "=") else ("", text)
        try:
            formula = notation.read(amount, traits, saved)
        except Refusal as refusal:
            if any(map(str.isdigit, amount)) or (amount and traits):
                raise
            raise Refusal(f"{quote(text)} is no amount. Try -7, +2d4 or =10.") from refusal
        question = _question_about_loss(amount, traits, saved) if sign in ("", "-") else None
        if not sign:
            raise MissingSign(f"({amount})" if question else amount)
        if question:
            raise question
        return cls(sign, Check(formula, is_plain=True).roll(chance))

    @property
    def amount(self) -> int:
        return max(0, self.roll.total)

    def applied_to(self, current: int) -> int:
        return {"+": current + self.amount, "-": current - self.amount, "=": self.amount}[self.sign]


def _question_about_loss(
    loss: str, traits: Sequence[Trait], saved: Saved | None
) -> Ambiguous | None:
    """`-2d6+1` is how damage is written, but `-5-3` is as likely to be two blows as one."""
    scan = Scan(storable(loss), Vocabulary(traits, saved or {}))
    if not (signs := {place: scan.plain[place] for place in scan.outer_signs}):
        return None
    first, *others = scan.operands
    subtracts_more = "-" in signs.values() and not all(isinstance(each, Term) for each in others)
    if not (isinstance(first, Term) or subtracts_more):
        return None
    swapped = (_SWAPPED.get(signs.get(n, ""), letter) for n, letter in enumerate(scan.body))
    return Ambiguous(
        f"Does the first minus in {quote(f'-{loss}')} cover all that follows?",
        [
            Reading(f"-({scan.body})", "if it does"),
            Reading(f"-({''.join(swapped)})", "if it does not"),
        ],
    )
