"""What a feat, an ability or a piece of equipment does, in words and in a fight."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, StringConstraints

from rules.core.conditions import Condition, Word
from rules.core.text import ENTRY_LENGTH, fold, same_name, signed
from rules.core.values import ONE_LINE, EntryName, Named, Rating, Value

DESCRIPTION_LENGTH = 300
MOST_TRAITS = 4

EntryKind = Literal["feats", "abilities", "equipment"]
ENTRY_KINDS: tuple[EntryKind, ...] = get_args(EntryKind)
Description = Annotated[str, StringConstraints(max_length=DESCRIPTION_LENGTH, pattern=ONE_LINE)]


class Effect(Value):
    description: Description = ""
    # Help needs no roll, and its amount heals. Anything else is an attack.
    helps: bool = False
    several: bool = False
    # What the roll to hit adds.
    traits: Annotated[tuple[EntryName, ...], Field(max_length=MOST_TRAITS)] = ()
    bonus: Rating = 0
    # With none named, the game's usual one.
    defence: Word = ""
    # Such as `1d8 + STR`.
    amount: Annotated[str, StringConstraints(max_length=ENTRY_LENGTH, pattern=ONE_LINE)] = ""
    condition: Condition | None = None

    @property
    def has_target(self) -> bool:
        return bool(self.amount or self.condition or self.traits or self.bonus)

    @property
    def to_hit(self) -> str:
        return f"{' + '.join(self.traits)} {signed(self.bonus) if self.bonus else ''}".strip()

    def without_words(self) -> Effect:
        return self.replace(description="")

    def summary(self, usual_defence: str = "the usual defence") -> str:
        """Every number in it, or nothing if it is only words."""
        if not self.has_target:
            return ""
        parts = (
            "" if self.helps else f"{self.to_hit or '+0'} against {self.defence or usual_defence}",
            self.amount and (f"heals {self.amount}" if self.helps else f"{self.amount} damage"),
            self.condition and f"leaves {self.condition}",
            self.several and "several targets",
        )
        return ", ".join(part for part in parts if isinstance(part, str) and part)

    def notes(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.description, self.summary())))


NO_EFFECT = Effect()


class Effects(Value):
    """By the entry's name, beside the lists that hold its cost and bonuses."""

    feats: Named[Effect]
    abilities: Named[Effect]
    equipment: Named[Effect]

    def of(self, kind: EntryKind, name: str) -> Effect:
        effects: dict[str, Effect] = getattr(self, kind)
        return effects.get(name) or effects.get(same_name(name, effects) or "", NO_EFFECT)

    def each(self) -> Iterator[tuple[EntryKind, str, Effect]]:
        for kind in ENTRY_KINDS:
            yield from ((kind, name, effect) for name, effect in getattr(self, kind).items())

    def setting(self, kind: EntryKind, effects: Iterable[tuple[str, Effect]]) -> Self:
        """With these in place of all those of their kind."""
        return self.replace(**{kind: {name: e for name, e in effects if e != NO_EFFECT}})

    def among(self, kind: EntryKind, names: Iterable[str]) -> dict[str, Effect]:
        """Those that have one, under the names as they are given."""
        held = {fold(name): effect for name, effect in getattr(self, kind).items()}
        return {name: held[fold(name)] for name in names if fold(name) in held} if held else {}

    def only(self, kind: EntryKind, names: Iterable[str]) -> Self:
        return self.setting(kind, self.among(kind, names).items())

    def changing(self, kind: EntryKind, name: str, effect: Effect) -> Self:
        others = (pair for pair in getattr(self, kind).items() if fold(pair[0]) != fold(name))
        return self.setting(kind, (*others, (name, effect)))
