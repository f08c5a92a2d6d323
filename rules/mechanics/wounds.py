"""Hit points and mana, for games that have them."""

from abc import ABC, abstractmethod
from typing import get_args

from rules.core.play_state import PlayState, Pool, PoolName
from rules.mechanics.turn_order import Foe

_POOL_NAMES: tuple[PoolName, ...] = get_args(PoolName)


class Fighter(ABC):
    """A sheet from a game with hit points, mana and initiative."""

    @classmethod
    @abstractmethod
    def foe(cls, name: str, hp: int | None, guard: int | None) -> Foe:
        """A throwaway opponent, with the game's usual number for any that is left out."""

    @abstractmethod
    def pool(self, name: PoolName, play_state: PlayState) -> Pool: ...

    def pools(self, play_state: PlayState) -> list[Pool]:
        return [self.pool(name, play_state) for name in _POOL_NAMES]

    @abstractmethod
    def initiative_rank(self) -> int: ...

    @abstractmethod
    def ability_costs(self) -> dict[str, int]: ...
