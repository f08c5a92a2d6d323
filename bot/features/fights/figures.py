"""Anyone who can fight, character or foe, so that nothing else need tell them apart."""

from typing import NamedTuple

from bot.core import battlefield, history, roster
from bot.core.audiences import audience_of
from bot.core.battlefield import FoeAt
from bot.core.seat import Outdated, Seat
from bot.db import stores
from bot.db.kinds import Event
from bot.db.records import Character, Fight
from bot.features.rolls import targets
from rules.core.play_state import PlayState, Pool, PoolName
from rules.core.refusal import Refusal
from rules.mechanics.attacks import Participant
from rules.mechanics.turn_order import Foe
from rules.mechanics.wounds import Fighter


def fighter(character: Character) -> Fighter:
    return roster.capable(character, Fighter, "HP, MP or initiative")  # type: ignore[type-abstract]


class Figure(NamedTuple):
    # For a foe, one that stands in for it and is never stored.
    character: Character
    foe: Foe | None = None
    fight_id: int = 0

    @property
    def key(self) -> int:
        return battlefield.foe_key(self.foe) if self.foe else self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def sheet(self) -> Fighter:
        return fighter(self.character)

    @property
    def play_state(self) -> PlayState:
        return self.character.play_state

    @property
    def is_secret(self) -> bool:
        return audience_of(self.character).is_secret

    @property
    def participant(self) -> Participant:
        return Participant(key=self.key, name=self.name, is_secret=self.is_secret)

    def pool(self, name: PoolName, play_state: PlayState | None = None) -> Pool:
        play_state = play_state or self.play_state
        if self.foe and name == "HP":
            return play_state.pool(name, self.foe.max_hp, self.foe.bloodied_below)
        return self.sheet.pool(name, play_state)

    def require_mana(self, amount: int, what: str) -> Pool:
        if amount > (mana := self.pool("MP")).current:
            raise Refusal(
                f"{what} costs {amount} MP, and {self.name} has {mana.current}. "
                "A /rest restores it."
            )
        return mana

    def require_conscious(self) -> None:
        if self.play_state.unconscious:
            raise Refusal(f"{self.name} is unconscious. Heal them first, with /hp.")


async def of(seat: Seat, who: Character | FoeAt) -> Figure:
    if isinstance(who, FoeAt):
        return Figure(await battlefield.as_character(seat, who.foe), who.foe, who.fight.id)
    return Figure(roster.in_play(who))


def _foe_at(fight: Fight | None, key: int) -> FoeAt:
    for at in battlefield.foes_in(fight).values():
        if battlefield.foe_key(at.foe) == key:
            return at
    raise Outdated("That foe has left the fight.")


async def find(seat: Seat, key: int, fight_id: int | None) -> Figure:
    """As they are at this moment of the transaction."""
    if key >= 0:
        return await of(seat, await roster.find(seat, key))
    fight = await seat.get(stores.fights, fight_id, "fight") if fight_id else None
    return await of(seat, _foe_at(fight, key))


async def meant_by(seat: Seat, typed: str | None) -> Character | FoeAt:
    return await (roster.find(seat, None) if typed is None else targets.anyone(seat, typed))


async def named(seat: Seat, typed: str | None) -> Figure:
    return await of(seat, await meant_by(seat, typed))


async def require_own(seat: Seat, figure: Figure) -> Figure:
    if figure.foe:
        seat.require_gm("play a foe")
    elif not roster.acts_for(seat, figure.character):
        await roster.own(seat, figure.key)
    return figure


async def playing(seat: Seat, typed: str | None) -> Figure:
    """One that the caller plays. With no name, a GM plays whichever foe or NPC is up."""
    if typed is None and seat.is_gm and (fight := await battlefield.fight_here(seat)):
        key = key_up(fight)
        if key and (key < 0 or await _is_npc_in_play(seat, key)):
            return await find(seat, key, fight.id)
    return await require_own(seat, await named(seat, typed))


async def _is_npc_in_play(seat: Seat, character_id: int) -> bool:
    everyone = await roster.everyone(seat)
    return any(e.id == character_id and not (e.owner_id or e.retired) for e in everyone)


def key_up(fight: Fight | None) -> int | None:
    if fight is None or fight.turns.turn is None:
        return None
    return battlefield.key_of(fight.turns.combatants[fight.turns.turn])


async def change(seat: Seat, figure: Figure, play_state: PlayState, event: Event) -> None:
    """A foe has no history. It lives in its fight, which is read afresh in case that changed."""
    if figure.foe is None:
        await history.set_play_state(seat, figure.character, play_state, event)
        return
    at = _foe_at(await seat.get(stores.fights, figure.fight_id, "fight"), figure.key)
    turns = at.fight.turns.with_foe(at.place, at.foe.replace(play_state=play_state))
    await battlefield.save_fight(seat, at.fight, turns)
    seat.caller.happened.append((figure.key, event))
