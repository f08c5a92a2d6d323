"""Turn order, one to a channel."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from bot.core import battlefield, queries, roster
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Character, Fight
from bot.features.fights import hp_and_mp
from rules.core.play_state import Pool
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, NAME_LENGTH, choose, fold, required
from rules.mechanics.turn_order import Combatant, TurnOrder
from rules.mechanics.wounds import Fighter
from rules.registry import RULESETS

TIEBREAK_SIDES = 1000


class LineupEntry(NamedTuple):
    name: str
    hp: Pool
    # None for NPCs and foes, whose numbers are secret.
    owner_id: int | None


class Lineup(NamedTuple):
    fight: Fight
    # By place in the turn order. Characters that have left play are missing.
    places: dict[int, LineupEntry]

    @property
    def up(self) -> LineupEntry | None:
        turn = self.fight.turns.turn
        return None if turn is None else self.places.get(turn)


class Foes(NamedTuple):
    number: int | None = None
    hp: int | None = None
    guard: int | None = None
    rank: int | None = None


async def _lineup(seat: Seat, fight: Fight) -> Lineup:
    ids = {each.character_id for each in fight.turns.combatants}
    places = {}
    present = await queries.characters_in_play.among(seat.tx, ids, campaign=seat.campaign.id)
    for n, each in enumerate(fight.turns.combatants):
        if each.foe:
            places[n] = LineupEntry(each.foe.name, each.foe.hp, None)
        elif found := present.get(each.character_id or 0):
            places[n] = LineupEntry(found.name, hp_and_mp.pool_of(found, "HP"), found.owner_id)
    return Lineup(fight, places)


async def _fight(seat: Seat, fight_id: int | None = None) -> Fight:
    """A button's, or else this channel's."""
    if fight_id is not None:
        return await seat.get(stores.fights, fight_id, "fight")
    if fight := await battlefield.fight_here(seat):
        return fight
    raise Refusal("There is no turn order in this channel. Begin one with /init start.")


def _combatant(seat: Seat, rank: int, **who: object) -> Combatant:
    return Combatant.model_validate(
        {"rank": rank, "tiebreak": seat.caller.chance.randint(1, TIEBREAK_SIDES), **who}
    )


def _joining(seat: Seat, character: Character, rank: int | None = None) -> Combatant:
    own_rank = hp_and_mp.fighter(character).initiative_rank()
    return _combatant(seat, own_rank if rank is None else rank, character_id=character.id)


async def _begin(seat: Seat) -> Fight:
    party = await roster.party(seat)
    turns = TurnOrder().adding(_joining(seat, c) for c in party if isinstance(c.sheet, Fighter))
    fight = Fight(
        campaign_id=seat.campaign.id,
        channel_id=seat.caller.channel_id,
        turns=turns,
        updated_at=seat.now,
    )
    return await stores.fights.add(seat.tx, fight)


@writes
async def start(seat: Seat) -> Lineup:
    return await _lineup(seat, await battlefield.fight_here(seat) or await _begin(seat))


@reads
async def show(seat: Seat, fight_id: int) -> Lineup:
    return await _lineup(seat, await _fight(seat, fight_id))


@writes
async def add(seat: Seat, name: str, foes: Foes) -> Lineup:
    """A character by their name, or else throwaway foes."""
    running = await battlefield.fight_here(seat)
    fight = running or await _begin(seat)
    joining = []
    if character := await roster.named(seat, name):
        character = await roster.playing(seat, character.id)
        if foes._replace(rank=None) != Foes():
            raise Refusal(f"{character.name} has a sheet. For throwaway foes, use another name.")
        if foes.rank is not None:
            seat.require_gm("set a rank")
        if not battlefield.is_fighting(fight, character.id):
            joining = [_joining(seat, character, foes.rank)]
        elif running:
            raise Refusal(f"{character.name} is in the turn order already.")
    else:
        seat.require_gm("add foes")
        joining = await _foes(seat, fight, required(name, "The name", NAME_LENGTH), foes)
    return await _lineup(
        seat, await battlefield.save_fight(seat, fight, fight.turns.adding(joining))
    )


async def _foes(seat: Seat, fight: Fight, name: str, foes: Foes) -> list[Combatant]:
    present = battlefield.foes_in(fight)
    wanted = foes.number or 1
    if len(present) + wanted > LIST_LENGTH:
        raise Refusal(f"A fight holds at most {LIST_LENGTH} foes, and has {len(present)}.")
    taken = {*map(fold, present), *(listed.key for listed in await roster.everyone(seat))}
    numbered: Iterator[str] = (f"{name} {n}" for n in count(1))
    is_alone = wanted == 1 and not taken & {fold(name), fold(f"{name} 1")}
    names = [name] if is_alone else islice((n for n in numbered if fold(n) not in taken), wanted)
    game = next(each.sheet for each in RULESETS.values() if issubclass(each.sheet, Fighter))
    return [_combatant(seat, foes.rank or 0, foe=game.foe(n, foes.hp, foes.guard)) for n in names]


@reads
async def names(seat: Seat) -> list[str]:
    return [place.name for place in (await _lineup(seat, await _fight(seat))).places.values()]


@writes
async def remove(seat: Seat, typed: str) -> tuple[Lineup, bool]:
    """Also says whether that passed the turn on."""
    fight, places = await _lineup(seat, await _fight(seat))
    by_name = {place.name: n for n, place in places.items()}
    n = by_name[choose(typed, by_name, "one in the turn order", "See /init start.")]
    if places[n].owner_id != seat.user_id:
        seat.require_gm("remove someone else from the turn order")
    passes_turn = n == fight.turns.turn
    fight = await battlefield.save_fight(
        seat, fight, fight.turns.without(n), turns_taken=fight.turns_taken + passes_turn
    )
    return await _lineup(seat, fight), passes_turn


@writes
async def next_turn(
    seat: Seat, fight_id: int | None = None, turns_seen: int | None = None
) -> Lineup:
    """For whoever is up, or a GM. A button says which turn it was drawn in."""
    fight = await _fight(seat, fight_id)
    if turns_seen not in (None, fight.turns_taken):
        raise Outdated("That turn has passed.")
    lineup = await _lineup(seat, fight)
    if not lineup.places:
        raise Refusal("Nobody is in the turn order. Add someone with /init add.")
    if not (seat.is_gm or (lineup.up and lineup.up.owner_id == seat.user_id)):
        raise Refusal(f"It is {lineup.up.name}'s turn." if lineup.up else "A GM presses Next now.")
    standing = {n for n, place in lineup.places.items() if place.hp.current} or set(lineup.places)
    turns = fight.turns.next(set(range(len(fight.turns.combatants))) - standing)
    fight = await battlefield.save_fight(seat, fight, turns, turns_taken=fight.turns_taken + 1)
    return lineup._replace(fight=fight)


@writes
async def end(seat: Seat, fight_id: int | None = None) -> Fight:
    seat.require_gm("end the fight")
    await stores.fights.remove(seat.tx, fight := await _fight(seat, fight_id))
    return fight
