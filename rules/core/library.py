"""A campaign's feats, abilities, equipment and ladders."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.effects import ENTRY_KINDS, Effect, Effects, EntryKind
from rules.core.feats import Bonuses, Feat, describe_bonuses
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, choose, fold, plural
from rules.core.values import Count, EntryName, Named, Value, Versioned
from rules.core.view import Block, Row

HIGHEST_RUNG = 100
Shelf = Literal["feats", "abilities", "equipment", "ladders"]
Level = Annotated[int, Field(ge=1, le=HIGHEST_RUNG)]


class Rung(Value):
    feats: Named[Feat]
    abilities: Named[Count]


class Ladder(Value):
    """Preset feats and abilities for each level."""

    name: EntryName
    rungs: dict[Level, Rung]
    effects: Effects = Field(default_factory=Effects.blank)

    @model_validator(mode="after")
    def _is_one_list(self) -> Self:
        if sum(len(r.feats) + len(r.abilities) for r in self.rungs.values()) > LIST_LENGTH:
            raise ValueError(f"A ladder holds at most {LIST_LENGTH} entries")
        return self

    def up_to(self, level: int) -> Rung:
        rungs = [rung for at, rung in sorted(self.rungs.items()) if at <= level]
        return Rung(
            feats={name: feat for rung in rungs for name, feat in rung.feats.items()},
            abilities={name: cost for rung in rungs for name, cost in rung.abilities.items()},
        )

    def row(self) -> Row:
        rungs = sorted(self.rungs.items())
        notes = [f"{at}: {name}" for at, rung in rungs for name in (*rung.feats, *rung.abilities)]
        return Row(self.name, f"to level {max(self.rungs, default=1)}", tuple(notes))


class Library(Versioned):
    feats: Named[Feat]
    abilities: Named[Count]
    equipment: Named[Bonuses]
    ladders: Named[Ladder]
    effects: Effects = Field(default_factory=Effects.blank)

    def adding(self, shelf: Shelf, new: Mapping[str, object]) -> Self:
        """An entry replaces the one of its name, and keeps its effect."""
        replaced = set(map(fold, new))
        kept = {name: e for name, e in getattr(self, shelf).items() if fold(name) not in replaced}
        if (count := len(kept) + len(new)) > LIST_LENGTH:
            raise Refusal(f"The library holds {LIST_LENGTH} {shelf}, and that would make {count}.")
        return self.replace(**{shelf: {**kept, **new}})._on_ladders(shelf, replaced)._tidied()

    def without(self, shelf: Shelf, typed: str) -> Self:
        kept = dict(getattr(self, shelf))
        name = choose(typed, kept, f"entry among the {shelf}", "See /library list.")
        del kept[name]
        return self.replace(**{shelf: kept})._on_ladders(shelf, {fold(name)})._tidied()

    def with_effects(self, kind: EntryKind, new: Mapping[str, Effect]) -> Self:
        effects = {name: new.get(name, self.effects.of(kind, name)) for name in getattr(self, kind)}
        return self.replace(effects=self.effects.setting(kind, effects.items()))._tidied()

    def with_descriptions(self, shelf: Shelf, descriptions: Mapping[str, str]) -> Self:
        if shelf == "ladders":
            return self
        described = {
            name: self.effects.of(shelf, name).replace(description=description)
            for name, description in descriptions.items()
        }
        return self.with_effects(shelf, described)

    def _tidied(self) -> Self:
        """No effect outlives its entry, and each ladder carries those of its own entries."""
        effects = self.effects
        for kind in ENTRY_KINDS:
            effects = effects.only(kind, getattr(self, kind))
        ladders = {}
        for name, ladder in self.ladders.items():
            given = ladder.up_to(HIGHEST_RUNG)
            own = effects.only("feats", given.feats).only("abilities", given.abilities)
            ladders[name] = ladder.replace(effects=own.only("equipment", ()))
        return self.replace(effects=effects, ladders=ladders)

    def _on_ladders(self, shelf: Shelf, changed: Container[str]) -> Self:
        """Ladders give an entry as the shelf has it now, or not at all."""
        if shelf not in Rung.model_fields:
            return self
        shelved = {fold(name): {name: entry} for name, entry in getattr(self, shelf).items()}

        def following(rung: Rung) -> Rung:
            entries: dict[str, object] = {}
            for name, entry in getattr(rung, shelf).items():
                entries |= shelved.get(fold(name), {}) if fold(name) in changed else {name: entry}
            return rung.replace(**{shelf: entries})

        ladders = {
            name: ladder.replace(rungs={at: following(rung) for at, rung in ladder.rungs.items()})
            for name, ladder in self.ladders.items()
        }
        return self.replace(ladders=ladders)

    def blocks(self) -> list[Block]:
        ladders = Block("Ladders", [ladder.row() for ladder in self.ladders.values()])
        blocks = feat_block(self.feats), ability_block(self.abilities), gear_block(self.equipment)
        described = (
            block._replace(
                rows=[r._replace(notes=self.effects.of(kind, r.label).notes()) for r in block.rows]
            )
            for kind, block in zip(ENTRY_KINDS, blocks, strict=True)
        )
        return [*described, ladders]


EMPTY_LIBRARY = Library.blank()


class Borrower(ABC):
    """A sheet that keeps its own copies of what it took from the library."""

    @abstractmethod
    def following(self, before: Library, after: Library) -> Self:
        """The sheet once the library has changed."""

    @abstractmethod
    def fallen_from(self, reached: Self) -> Self:
        """With a milestone undone: without what has come since for the levels that it gave."""


def feat_block(feats: Mapping[str, Feat]) -> Block:
    values = (
        (plural(feat.cost, "point"), describe_bonuses(feat.bonuses)) for feat in feats.values()
    )
    rows = [Row(n, ", ".join(filter(None, value))) for n, value in zip(feats, values, strict=True)]
    return Block("Feats", rows)


def ability_block(abilities: Mapping[str, int]) -> Block:
    return Block("Abilities", [Row(name, f"{cost} MP") for name, cost in abilities.items()])


def gear_block(equipment: Mapping[str, Bonuses]) -> Block:
    return Block("Equipment", [Row(name, describe_bonuses(b)) for name, b in equipment.items()])
