"""What comes and goes as a file: exports, imports and portraits."""

from bot.db import queries, stores
from bot.db.changes import Arrival, Belongings
from bot.db.records import Character, Portrait
from bot.services import arrivals, characters, exports, revisions, roster
from bot.services.characters import Shown
from bot.services.requests import Asked
from bot.services.roster import Who
from bot.services.seat import Seat, reads, writes
from rules.core.text import signed


@reads
async def export(seat: Seat, who: Who) -> tuple[Character, bytes]:
    shown = await characters.with_portrait(seat, await roster.own(seat, who))
    return shown.character, exports.write(*shown)


@writes
async def bring_in(seat: Seat, belongings: Belongings) -> Character | Asked:
    sheet = belongings.sheet
    seat.ruleset(sheet.rules)
    if sheet.npc:
        seat.require_gm("import an NPC")
    usual = seat.campaign.creation_settings(sheet.rules)
    reasons = [
        f"{own.title}: {own.shown}, where new characters here have {here.shown}."
        for own, here in zip(sheet.settings.describe(), usual.describe(), strict=True)
        if own.value != here.value
    ]
    if sheet.rolled:
        reasons.append(f"It claims to have rolled {' '.join(map(signed, sheet.rolled))}.")
    reasons = ["It comes from a file.", *reasons, *sheet.always_asks(None, await seat.library())]
    arrival = Arrival(
        belongings=belongings, imported=True, reasons=() if seat.is_gm else tuple(reasons)
    )
    return await arrivals.arrive(seat, arrival)


@writes
async def set_portrait(seat: Seat, who: Who, image: bytes | None) -> Shown:
    character = await roster.own(seat, who)
    if old := await queries.portrait_of.first(seat.tx, character=character.id):
        await stores.portraits.remove(seat.tx, old)
    if image:
        await stores.portraits.add(seat.tx, Portrait(character_id=character.id, image=image))
    await revisions.note(seat, character, "New portrait" if image else "Removed the portrait")
    return Shown(
        await stores.characters.change(seat.tx, character, has_portrait=bool(image)), image
    )
