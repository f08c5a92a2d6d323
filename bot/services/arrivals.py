"""A new character joins the campaign, built here or imported."""

from base64 import b64decode
from contextlib import suppress

from bot.db import queries, stores
from bot.db.changes import Arrival
from bot.db.records import Character, KeptRoll, Portrait
from bot.services import requests, revisions, roster
from bot.services.requests import Asked
from bot.services.seat import Seat
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold, quote

MOST_A_PLAYER = 50
MOST_A_CAMPAIGN = 500


async def require_room(seat: Seat, owner_id: int | None, *, is_new: bool = True) -> None:
    everyone = await roster.everyone(seat)
    if is_new and len(everyone) >= MOST_A_CAMPAIGN:
        raise Refusal(
            f"A campaign holds {MOST_A_CAMPAIGN} characters. Export and delete one first."
        )
    if owner_id and sum(listed.owner_id == owner_id for listed in everyone) >= MOST_A_PLAYER:
        raise Refusal(f"A player holds {MOST_A_PLAYER} characters. Export and delete one first.")


async def _unused_rolls(seat: Seat, user_id: int) -> list[KeptRoll]:
    return await queries.unused_rolls.all(seat.tx, campaign=seat.campaign.id, user=user_id)


async def kept_roll(seat: Seat, sheet: Sheet) -> tuple[int, ...]:
    """The caller's dice for a new character. Starting over does not roll them again."""
    rolled = () if sheet.npc else sheet.creation_roll(seat.caller.chance)
    if not rolled:
        return ()
    if unused := await _unused_rolls(seat, seat.user_id):
        return unused[0].rolled
    kept = KeptRoll(campaign_id=seat.campaign.id, user_id=seat.user_id, rolled=rolled)
    return (await stores.kept_rolls.add(seat.tx, kept)).rolled


async def next_preference(seat: Seat, user_id: int) -> int:
    [(top,)] = await seat.tx.rows(queries.top_preference, campaign=seat.campaign.id, user=user_id)
    return int(top) + 1


async def _require_place(seat: Seat, user_id: int, sheet: Sheet) -> None:
    await require_room(seat, None if sheet.npc else user_id)
    if clash := await roster.name_clash(seat, sheet.name):
        raise Refusal(clash)


async def arrive(seat: Seat, arrival: Arrival) -> Character | Asked:
    """At once, unless there are reasons to ask the GM."""
    if not arrival.reasons:
        return await admit(seat, seat.user_id, arrival)
    sheet = arrival.belongings.sheet
    await _require_place(seat, seat.user_id, sheet)
    for request in await queries.open_requests.all(seat.tx, campaign=seat.campaign.id):
        other = request.change
        if isinstance(other, Arrival) and fold(other.belongings.sheet.name) == fold(sheet.name):
            raise Refusal(f"A character called {quote(sheet.name)} is already waiting for the GM.")
    return await requests.ask(seat, None, arrival)


async def admit(seat: Seat, user_id: int, arrival: Arrival) -> Character:
    brought, sheet = arrival.belongings, arrival.belongings.sheet
    await _require_place(seat, user_id, sheet)
    if not (arrival.imported or sheet.npc):
        # The party may have advanced while this one waited for the GM.
        with suppress(Refusal):
            sheet = sheet.refit(seat.campaign.creation_settings(sheet.rules)).legal()
    character = Character(
        campaign_id=seat.campaign.id,
        owner_id=None if sheet.npc else user_id,
        name=sheet.name,
        key=fold(sheet.name),
        preference=await next_preference(seat, user_id),
        # What the GM has looked over is not for the player to correct afterwards.
        seasoned=arrival.imported or bool(arrival.reasons),
        has_portrait=bool(brought.portrait),
        created_at=seat.now,
        **{name: value for name, value in brought.replace(sheet=sheet) if name != "portrait"},
    )
    character = await stores.characters.add(seat.tx, character)
    if brought.portrait:
        portrait = Portrait(character_id=character.id, image=b64decode(brought.portrait))
        await stores.portraits.add(seat.tx, portrait)
    if sheet.rolled and not arrival.imported:
        await _use_roll(seat, user_id, character)
    await revisions.note(
        seat, character, "Imported" if arrival.imported else "Created", after=sheet
    )
    return character


async def _use_roll(seat: Seat, user_id: int, character: Character) -> None:
    for kept in await _unused_rolls(seat, user_id):
        if kept.rolled == character.sheet.rolled:
            await stores.kept_rolls.change(seat.tx, kept, character_id=character.id)
            return
    raise Refusal(f"The roll that {character.name} was built from has been used or cleared.")
