"""Who acts when in a fight."""

from collections.abc import Collection, Container, Iterable
from typing import Self

from rules.core.conditions import Condition
from rules.core.effects import Effect
from rules.core.play_state import PlayState, Pool
from rules.core.refusal import Refusal
from rules.core.values import Value


class Foe(Value):
    """An opponent that lasts for one fight: a copy of an NPC, or a throwaway with no sheet."""

    name: str
    max_hp: int
    guard: int
    bloodied_below: int
    play_state: PlayState = PlayState()
    # The NPC whose sheet it uses. Without one, its guard is every defence.
    copy_of: int | None = None
    attack: Effect | None = None
    # Tells it from an earlier foe of the same name.
    serial: int = 0

    @property
    def hp(self) -> Pool:
        return self.play_state.pool("HP", self.max_hp, self.bloodied_below)


class Combatant(Value):
    rank: int
    tiebreak: int
    character_id: int | None = None
    foe: Foe | None = None
    # What ended with the fight, in case that is reopened.
    lapsed: tuple[Condition, ...] = ()


class TurnOrder(Value):
    combatants: tuple[Combatant, ...] = ()
    round: int = 1
    # None until the first turn begins, so that foes can join ahead of the party.
    turn: int | None = None

    def adding(self, new: Iterable[Combatant]) -> Self:
        everyone = [*self.combatants, *new]
        places = sorted(
            range(len(everyone)), key=lambda n: (-everyone[n].rank, -everyone[n].tiebreak)
        )
        turn = None if self.turn is None else places.index(self.turn)
        return self.replace(combatants=[everyone[n] for n in places], turn=turn)

    def with_rank(self, character_id: int, rank: int) -> Self:
        ranked = [
            each.replace(rank=rank) if each.character_id == character_id else each
            for each in self.combatants
        ]
        return self.replace(combatants=ranked).adding(())

    def without(self, place: int, fallen: Collection[int] = ()) -> Self:
        """If it was their turn, the next who stands is up."""
        left = self.combatants[:place] + self.combatants[place + 1 :]
        if self.turn is None or not left:
            return self.replace(combatants=left, turn=None)
        order = self.next({*fallen, place}) if place == self.turn else self
        assert order.turn is not None
        return order.replace(combatants=left, turn=order.turn - (place < order.turn))

    def with_foe(self, place: int, foe: Foe) -> Self:
        combatants = list(self.combatants)
        combatants[place] = combatants[place].replace(foe=foe)
        return self.replace(combatants=combatants)

    def next(self, fallen: Container[int]) -> Self:
        """Skips the fallen, unless everyone is."""
        if not self.combatants:
            raise Refusal("Nobody is in the turn order. Add someone with /init add.")
        count = len(self.combatants)
        first = 0 if self.turn is None else self.turn + 1
        standing = (n for n in range(first, first + count) if n % count not in fallen)
        rounds, turn = divmod(next(standing, first), count)
        return self.replace(turn=turn, round=self.round + rounds)

    def passed_until(self, later: Self) -> list[int]:
        """The places whose turns end, or are skipped, on the way to a later turn."""
        if self.turn is None or later.turn is None:
            return []
        count = len(self.combatants)
        return [
            n % count for n in range(self.turn, later.turn + count * (later.round - self.round))
        ]
