"""Hit points, mana and attacks, for games that have them."""

from abc import ABC, abstractmethod
from collections.abc import Container
from typing import ClassVar, Self, get_args

from rules.core.effects import Effect, EntryKind
from rules.core.play_state import PlayState, Pool, PoolName
from rules.core.rolls import Formula
from rules.mechanics.attacks import Action
from rules.mechanics.turn_order import Foe
from rules.parsing.effects import TypedEffect

_POOL_NAMES: tuple[PoolName, ...] = get_args(PoolName)


class Fighter(ABC):
    """A sheet from a game with hit points, mana and initiative."""

    # What an attack may be aimed at. The first is the usual one.
    aims: ClassVar[tuple[str, ...]]

    @classmethod
    @abstractmethod
    def foe(cls, name: str, hp: int | None, guard: int | None) -> Foe:
        """A throwaway opponent, with the game's usual number for any that is left out."""

    @classmethod
    @abstractmethod
    def stand_in(cls, foe: Foe | None = None) -> Self:
        """A sheet of nobody in particular, with a throwaway foe's defences and attack."""

    @abstractmethod
    def pool(self, name: PoolName, play_state: PlayState) -> Pool: ...

    def pools(self, play_state: PlayState) -> list[Pool]:
        return [self.pool(name, play_state) for name in _POOL_NAMES]

    @abstractmethod
    def initiative_rank(self) -> int: ...

    @abstractmethod
    def defence(self, aim: str, play_state: PlayState) -> tuple[str, int]:
        """Its name and its value, conditions included. An unknown aim means the usual one."""

    @abstractmethod
    def actions(self) -> list[Action]:
        """Every ability, feat and piece of equipment on the sheet."""

    @abstractmethod
    def attacks(self, play_state: PlayState) -> list[Action]:
        """All that can be aimed at someone, to harm or to help. The last needs no weapon."""

    @abstractmethod
    def to_hit(self, effect: Effect) -> Formula:
        """What an attack adds to the game's dice."""

    @abstractmethod
    def read_effect(self, typed: TypedEffect) -> Effect:
        """Refuses what this sheet could not roll."""

    @abstractmethod
    def with_effect(self, kind: EntryKind, name: str, effect: Effect) -> Self: ...

    @abstractmethod
    def plain_equipment(self) -> dict[str, str]:
        """What needed no GM, and so can be used up or given away, with its description."""

    @abstractmethod
    def without_equipment(self, names: Container[str]) -> Self: ...
