"""Turn order, one to a channel, with one live card."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from bot.core import battlefield, roster
from bot.core.queries import running_fights
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Fight
from bot.features.fights import conditions, figures, joining
from bot.features.fights.conditions import Borne
from bot.features.fights.figures import Figure
from bot.features.fights.joining import Foes
from bot.features.fights.lineup import Lineup, fight_of, lineup_of
from rules.core.conditions import MOST_CONDITIONS
from rules.core.refusal import Refusal
from rules.core.text import choose


class Moved(NamedTuple):
    """The answer's card is the live one from now on."""

    lineup: Lineup
    # The message that was live until now, if it is known.
    replaces: int | None
    passes_turn: bool = False
    run_out: Sequence[Borne] = ()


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


@reads
async def with_cards_of(seat: Seat, keys: Set[int]) -> list[Lineup]:
    """The fights, in any channel, whose cards show any of these characters or foes."""

    def shows_any(fight: Fight) -> bool:
        # Until the first turn, it also lists those who are left out.
        is_forming = fight.turns.turn is None
        return is_forming or not keys.isdisjoint(map(battlefield.key_of, fight.turns.combatants))

    fights = await running_fights.all(seat.tx, campaign=seat.campaign.id)
    return [await lineup_of(seat, each) for each in fights if each.message_id and shows_any(each)]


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
        await battlefield.require_free(seat, await roster.find(seat, character_id), "leave it")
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


async def _catch_up(seat: Seat, stored: Fight, lineup: Lineup) -> Moved | Lineup:
    """If the table has not seen whose turn it is, show them. Otherwise nothing changes."""
    is_unseen = stored.message_id is None or lineup.fight.turns_taken != stored.turns_taken
    return await move_card(seat, lineup.fight, passes_turn=True) if is_unseen else lineup


@writes
async def catch_up(seat: Seat, fight_id: int) -> Moved | Lineup:
    """For a button that was drawn in an earlier turn."""
    stored = await fight_of(seat, fight_id)
    return await _catch_up(seat, stored, await lineup_of(seat, stored))


@writes
async def next_turn(
    seat: Seat, fight_id: int | None = None, turns_seen: int | None = None
) -> Moved | Lineup:
    """For whoever is up, or a GM. A button says which turn it was drawn in."""
    stored = await fight_of(seat, fight_id)
    lineup = await lineup_of(seat, stored)
    fight = lineup.fight
    seen = stored.turns_taken if turns_seen is None else turns_seen
    if seen != fight.turns_taken and not fight.ended:
        return await _catch_up(seat, stored, lineup)
    require_turn(seat, lineup)
    turns = fight.turns.next(lineup.skipped())
    passed = (lineup.places.get(n) for n in fight.turns.passed_until(turns))
    run_out = await conditions.end_turns(seat, fight, (p.key for p in passed if p and p.conditions))
    # Read again, since the foes' conditions are kept in it.
    fight = await fight_of(seat, fight.id)
    turns = fight.turns.replace(turn=turns.turn, round=turns.round)
    fight = fight.replace(turns=turns, turns_taken=lineup.fight.turns_taken + 1)
    return (await move_card(seat, fight, passes_turn=True))._replace(run_out=run_out)


@reads
async def foes(seat: Seat, fight_id: int) -> tuple[Lineup, list[Figure]]:
    seat.require_gm("see the foes' numbers")
    lineup = await lineup_of(seat, await fight_of(seat, fight_id))
    throwaways = battlefield.foes_in(lineup.fight)
    found = [
        throwaways.get(place.name) or await roster.find(seat, place.key)
        for place in lineup.places.values()
        if place.owner_id is None
    ]
    return lineup, [await figures.of(seat, each) for each in found]


async def _set_ended(seat: Seat, fight: Fight, *, ended: bool) -> Moved:
    """Conditions that count rounds end with the fight, and come back if it is reopened."""
    combatants = list(fight.turns.combatants)
    places = (await lineup_of(seat, fight)).places if ended != fight.ended else {}
    for n, place in places.items():
        if combatants[n].foe or not (place.conditions or combatants[n].lapsed):
            continue
        figure = await figures.find(seat, place.key, fight.id)
        play_state = figure.play_state.without_timed_conditions() if ended else figure.play_state
        for each in combatants[n].lapsed[: MOST_CONDITIONS - len(play_state.conditions)]:
            play_state = play_state.with_condition(play_state.condition(each.name) or each)
        await conditions.store(seat, figure, play_state)
        lapsed = [each for each in place.conditions if ended and each.rounds]
        combatants[n] = combatants[n].replace(lapsed=lapsed)
    turns = fight.turns.replace(combatants=combatants)
    return await move_card(seat, fight.replace(turns=turns, ended=ended))


@writes
async def end(seat: Seat, fight_id: int | None = None) -> Moved:
    seat.require_gm("end the fight")
    return await _set_ended(seat, await fight_of(seat, fight_id), ended=True)


@writes
async def reopen(seat: Seat, fight_id: int) -> Moved:
    seat.require_gm("reopen a fight")
    fight = await fight_of(seat, fight_id)
    if fight.ended and await battlefield.fight_here(seat):
        raise Refusal("Another fight is on in this channel. End that one first.")
    return await _set_ended(seat, fight, ended=False)
