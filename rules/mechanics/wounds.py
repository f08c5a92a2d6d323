"""Hit points and mana, for games that have them."""

from abc import ABC, abstractmethod

from rules.core.play_state import PoolName


class Fighter(ABC):
    """A sheet from a game with hit points, mana and initiative."""

    @abstractmethod
    def maximum(self, pool: PoolName) -> int: ...

    @abstractmethod
    def initiative_rank(self) -> int: ...

    @abstractmethod
    def ability_costs(self) -> dict[str, int]: ...
