"""Turn order, one to a channel, with one live card."""

from typing import NamedTuple

from bot.core import battlefield, roster
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Fight
from bot.features.fights import joining
from bot.features.fights.joining import Foes
from bot.features.fights.lineup import Lineup, fight_of, lineup_of
from rules.core.refusal import Refusal
from rules.core.text import choose


class Moved(NamedTuple):
    """The answer's card is the live one from now on."""

    lineup: Lineup
    # The message that was live until now, if it is known.
    replaces: int | None
    passes_turn: bool = False


async def move_card(seat: Seat, fight: Fight, *, passes_turn: bool = False) -> Moved:
    """Store the fight as it is given. Its message is unknown until Discord has taken the answer."""
    lineup = await lineup_of(seat, fight)
    now = lineup.fight
    saved = await battlefield.save_fight(
        seat, now, now.turns, turns_taken=now.turns_taken, ended=now.ended, message_id=None
    )
    seat.note_message_on(stores.fights, saved)
    passes_turn = passes_turn or now.turns_taken != fight.turns_taken
    return Moved(lineup._replace(fight=saved), fight.message_id, passes_turn)


async def _begin(seat: Seat) -> Fight:
    fight = Fight(
        campaign_id=seat.campaign.id,
        channel_id=seat.caller.channel_id,
        turns=await joining.party(seat),
        updated_at=seat.now,
    )
    return await stores.fights.add(seat.tx, fight)


@writes
async def start(seat: Seat) -> Moved:
    return await move_card(seat, await battlefield.fight_here(seat) or await _begin(seat))


@reads
async def show(seat: Seat, fight_id: int | None = None) -> Lineup:
    return await lineup_of(seat, await fight_of(seat, fight_id))


@writes
async def add(seat: Seat, names: str, foes: Foes) -> Moved:
    running = await battlefield.fight_here(seat)
    fight = running or await _begin(seat)
    turns = await joining.adding(seat, fight, names, foes, is_new=not running)
    return await move_card(seat, fight.replace(turns=turns))


@writes
async def remove(seat: Seat, typed: str) -> Moved:
    lineup = await lineup_of(seat, await fight_of(seat))
    fight = lineup.fight
    by_name = {place.name: n for n, place in lineup.places.items()}
    n = by_name[choose(typed, by_name, "one in the turn order", "See /init start.")]
    if lineup.places[n].owner_id != seat.user_id:
        seat.require_gm("remove someone else from the turn order")
    if character_id := fight.turns.combatants[n].character_id:
        await battlefield.require_standing(seat, await roster.find(seat, character_id), "leave it")
    passes_turn = n == fight.turns.turn
    fight = fight.replace(
        turns=fight.turns.without(n, lineup.skipped(leaving=n)),
        turns_taken=fight.turns_taken + passes_turn,
    )
    return await move_card(seat, fight, passes_turn=passes_turn)


def require_turn(seat: Seat, lineup: Lineup) -> None:
    if lineup.fight.ended:
        raise Outdated("That fight is over.")
    if not lineup.places:
        raise Refusal("Nobody is in the turn order. Add someone with /init add.")
    if not (seat.is_gm or (lineup.up and lineup.up.owner_id == seat.user_id)):
        raise Refusal(f"It is {lineup.up.name}'s turn." if lineup.up else "A GM presses Next now.")


@writes
async def next_turn(
    seat: Seat, fight_id: int | None = None, turns_seen: int | None = None
) -> Moved | Lineup:
    """For whoever is up, or a GM. A button drawn in an earlier turn passes no other."""
    stored = await fight_of(seat, fight_id)
    lineup = await lineup_of(seat, stored)
    fight = lineup.fight
    if turns_seen != fight.turns_taken and not fight.ended:
        if fight.turns_taken != stored.turns_taken:
            # Whoever was up has left play, and the table has yet to hear who is up instead.
            return await move_card(seat, fight, passes_turn=True)
        if turns_seen is not None:
            is_lost = fight.message_id is None
            return await move_card(seat, fight, passes_turn=True) if is_lost else lineup
    require_turn(seat, lineup)
    turns = fight.turns.next(lineup.skipped())
    fight = fight.replace(turns=turns, turns_taken=fight.turns_taken + 1)
    return await move_card(seat, fight, passes_turn=True)


@writes
async def end(seat: Seat, fight_id: int | None = None) -> Moved:
    seat.require_gm("end the fight")
    return await move_card(seat, (await fight_of(seat, fight_id)).replace(ended=True))


@writes
async def reopen(seat: Seat, fight_id: int) -> Moved:
    seat.require_gm("reopen a fight")
    fight = await fight_of(seat, fight_id)
    if fight.ended and await battlefield.fight_here(seat):
        raise Refusal("Another fight is on in this channel. End that one first.")
    return await move_card(seat, fight.replace(ended=False))
