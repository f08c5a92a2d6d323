"""A fight as its card shows it: who is there, how they are, and whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import battlefield, queries, rehearsals, roster
from bot.core.audiences import audience_of
from bot.core.seat import Seat
from bot.db import stores
from bot.db.records import Character, Fight
from bot.features.fights.figures import Figure
from rules.core.conditions import Condition
from rules.core.play_state import Pool
from rules.core.refusal import Refusal
from rules.mechanics.wounds import Fighter


class LineupEntry(NamedTuple):
    name: str
    hp: Pool
    # None for NPCs and foes.
    owner_id: int | None
    key: int
    conditions: tuple[Condition, ...]

    @property
    def is_secret(self) -> bool:
        return audience_of(self).is_secret


class Lineup(NamedTuple):
    fight: Fight
    # By place in the turn order. Characters that have left play are missing.
    places: dict[int, LineupEntry]
    # Until the first turn: those of the party whose game has no turn order.
    left_out: Sequence[Character] = ()

    @property
    def up(self) -> LineupEntry | None:
        turn = self.fight.turns.turn
        return None if turn is None else self.places.get(turn)

    @property
    def is_won(self) -> bool:
        foes = [place for place in self.places.values() if place.is_secret]
        return bool(foes) and not any(place.hp.current for place in foes)

    def skipped(self, leaving: int | None = None) -> set[int]:
        """The places of those who have left play, and of the fallen unless everyone is."""
        present = set(self.places) - {leaving}
        standing = {n for n in present if self.places[n].hp.current} or present
        return set(range(len(self.fight.turns.combatants))) - standing


async def fight_of(seat: Seat, fight_id: int | None = None) -> Fight:
    """A button's, or else this channel's."""
    if fight_id is not None:
        return await seat.get(stores.fights, fight_id, "fight")
    if fight := await battlefield.fight_here(seat):
        return fight
    raise Refusal("There is no turn order in this channel. Begin one with /init start.")


async def lineup_of(seat: Seat, fight: Fight) -> Lineup:
    """If whoever was up has left play, the turn has passed on, though that is not stored yet."""
    ids = {each.character_id for each in fight.turns.combatants}
    places = {}
    in_play = await rehearsals.characters(seat, queries.characters_in_play, among=ids)
    present = {each.id: each for each in in_play}
    for n, each in enumerate(fight.turns.combatants):
        key = battlefield.key_of(each)
        if foe := each.foe:
            places[n] = LineupEntry(foe.name, foe.hp, None, key, foe.play_state.conditions)
        elif found := present.get(each.character_id or 0):
            hp = Figure(found).pool("HP")
            conditions = found.play_state.conditions
            places[n] = LineupEntry(found.name, hp, found.owner_id, key, conditions)
    lineup = Lineup(fight, places)
    if fight.turns.turn is None:
        party = await roster.party(seat)
        return lineup._replace(left_out=[c for c in party if not isinstance(c.sheet, Fighter)])
    if places and lineup.up is None:
        turns = fight.turns.next(lineup.skipped())
        return lineup._replace(fight=fight.replace(turns=turns, turns_taken=fight.turns_taken + 1))
    return lineup
