"""A passing state, such as Poisoned −2, which may count in rolls or in a defence."""

from typing import Annotated, Self

from pydantic import Field, StringConstraints

from rules.core.text import plural, signed
from rules.core.values import LARGEST, ONE_LINE, Rating, Value

# Short and few, since they share a line of the turn order.
CONDITION_LENGTH = 30
MOST_CONDITIONS = 10

Word = Annotated[str, StringConstraints(max_length=CONDITION_LENGTH, pattern=ONE_LINE)]


class Condition(Value):
    name: Annotated[Word, StringConstraints(min_length=1)]
    modifier: Rating = 0
    # The defence that the modifier goes to. With none, it goes to the bearer's checks.
    defence: Word = ""
    # How many more of its bearer's turns it lasts. With none, it stays until it is removed.
    rounds: Annotated[int, Field(ge=1, le=LARGEST)] | None = None
    # It began in its bearer's present turn, which is not one of its rounds.
    is_new: bool = False
    # A player may end only what they took on themselves.
    is_chosen: bool = False
    # So that undoing an attack ends no other's condition.
    attack_id: int | None = None

    def __str__(self) -> str:
        name = f"{self.name} {signed(self.modifier)} {self.defence}" if self.modifier else self.name
        return f"{name.rstrip()} ({plural(self.rounds, 'round')})" if self.rounds else name.rstrip()

    def after_a_turn(self) -> Self | None:
        if self.rounds is None or self.is_new:
            return self.replace(is_new=False)
        return self.replace(rounds=self.rounds - 1) if self.rounds > 1 else None
