"""Exporting a character, and importing one."""

from bot.core import roster
from bot.core.roster import Who
from bot.core.seat import Seat, reads, writes
from bot.db.records import Character
from bot.features.characters import arrivals
from bot.features.characters import service as characters
from bot.features.characters.arrivals import Arrival, PortableCharacter
from bot.features.chronicle import service as chronicle_service
from bot.features.requests.kinds import RequestView
from bot.features.transfer import character_file
from rules.core.text import signed


@reads
async def export(seat: Seat, who: Who) -> tuple[Character, bytes, int]:
    """Also says how many stories were left out, as the caller cannot read where they were told."""
    character = await roster.own(seat, who)
    stories, withheld = await chronicle_service.stories_for_file(seat.caller, seat.tx, character.id)
    portrait = await characters.portrait_of(seat, character)
    return character, character_file.write(character, portrait, stories), withheld


@writes
async def bring_in(seat: Seat, portable: PortableCharacter) -> Character | RequestView:
    sheet = portable.sheet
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
    boons = (each for each in portable.condition.conditions if each.modifier > 0)
    reasons += [f"It has the condition {each}." for each in boons]
    reasons = ["It comes from a file.", *reasons, *sheet.always_asks(None, await seat.library())]
    arrival = Arrival(
        character=portable, imported=True, reasons=() if seat.is_gm else tuple(reasons)
    )
    return await arrivals.arrive(seat, arrival)
