"""A roll that is kept: one that the GM calls for, or one that a reveal may take back."""

from typing import Self

from rules.core.dice import Dice, Edge
from rules.core.rolls import Expression, Formula, Kind, Term, Trait
from rules.core.sheet import Sheet
from rules.core.values import Value
from rules.mechanics.themes import Themed
from rules.parsing import notation


def can_reveal(sheet: Sheet) -> bool:
    """By the sheet alone, on which a sealed Theme's slot is undetermined like any other."""
    if not isinstance(sheet, Themed) or sheet.npc:
        return False
    return bool(sheet.undetermined or (sheet.buys_themes and sheet.unspent()))


class Opposition(Value):
    """A number, or a word such as "Hard" that each sheet turns into one. With neither, none."""

    value: int | None = None
    # If the number suits only one game, the others go by the word.
    game: str = ""
    word: str = ""
    label: str = ""
    # An NPC's or a foe's, which no player may learn.
    secret: bool = False

    def number_for(self, sheet: Sheet, game: str) -> int | None:
        if self.value is not None and self.game in ("", game):
            return self.value
        return sheet.opposition().get(self.word)


class Extras(Value):
    """All of a roll but its Theme, which goes with it when it is made again."""

    bonus: int = 0
    dice: str = ""
    edge: Edge | None = None

    @classmethod
    def of(cls, expression: Expression) -> Self:
        formula = expression.formula.with_terms(_without_theme)
        spans = (part.span for part in formula.parts if not Formula((part,)).dice)
        dice = [part for part in formula.parts if isinstance(part, Dice)]
        return cls(
            bonus=sum(low for low, _ in spans),
            dice="".join(f"{'-' if each.sign < 0 else '+'}{each}" for each in dice),
            edge=expression.edge,
        )

    def with_theme(self, theme: Trait) -> Expression:
        bonus = Formula((Term("as before", self.bonus),) if self.bonus else ())
        dice = Formula(notation.read(f"0{self.dice}").parts[1:])
        return Expression(Formula.of(theme) + bonus + dice, edge=self.edge)


def _without_theme(term: Term) -> Term:
    is_theme = term.trait and term.trait.kind is Kind.THEME and not term.against
    return term._replace(value=0) if is_theme else term


class Showing(Value):
    """A roll as the table saw it. Whatever would give a secret number away is not here."""

    outcome: str = ""
    succeeded: bool | None = None
    total: int | None = None
    against: int | None = None
    faces: tuple[int, ...] = ()
    traits: tuple[str, ...] = ()
    extras: Extras = Extras()
