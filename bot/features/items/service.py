"""Adding, using, giving and dropping things. None has a bonus, so none needs the GM."""

from typing import NamedTuple

from bot.core import battlefield, history, roster
from bot.core.roster import Who
from bot.core.seat import Seat, reads, writes
from bot.db.records import Character
from bot.features.items.events import Deed, LootChanged
from rules.core.refusal import Refusal
from rules.core.text import choose, quote, same_name
from rules.mechanics import loot
from rules.mechanics.loot import Item
from rules.mechanics.wounds import Fighter
from rules.parsing import counts, entries

ON_THE_SHEET = "has a bonus or an attack of its own, so it is on the sheet. Use /char edit."
NO_MERE_LOOT = "has a bonus or an attack, which counts only on the sheet. Add it with /char edit."


class Handled(NamedTuple):
    character: Character
    deed: Deed
    # Those that changed hands, and how many the character now has.
    item: Item
    left: int
    receiver: Character | None = None


def _carried(character: Character) -> dict[str, Item]:
    return loot.carried(character.sheet, character.play_state)


async def _move(
    seat: Seat, character: Character, deed: Deed, item: Item, other: str = ""
) -> Handled:
    carried = _carried(character)
    held = carried.get(same_name(item.name, carried) or "", Item(item.name, 0))
    change = item.quantity if deed in ("added", "received") else -item.quantity
    now = Item(held.name, held.quantity + change, item.description or held.description)
    event = LootChanged(deed=deed, item=held.name, count=item.quantity, other=other)
    play_state = loot.holding(character.sheet, character.play_state, now)
    character = await history.set_play_state(seat, character, play_state, event)
    return Handled(character, deed, now._replace(quantity=item.quantity), now.quantity)


def _some_of(character: Character, typed: str, count: int) -> Item:
    carried = _carried(character)
    sheet = character.sheet
    actions = loot.at_hand(sheet, character.play_state) if isinstance(sheet, Fighter) else []
    plain = sheet.plain_equipment() if isinstance(sheet, Fighter) else {}
    special = [a.name for a in actions if a.kind == "equipment" and a.name not in plain]
    name = choose(typed, [*special, *carried], f"thing of {character.name}'s", "Try /item add.")
    if name not in carried:
        raise Refusal(f"{quote(name)} {ON_THE_SHEET}")
    if count > carried[name].quantity:
        raise Refusal(
            f"{character.name} has {carried[name].quantity:,} of {quote(name)}, not {count:,}."
        )
    return carried[name]._replace(quantity=count)


@writes
async def add(seat: Seat, who: Who, typed: str, count: int) -> list[Handled]:
    """A list, as equipment is typed: `Rope, Potion: smells of mint`."""
    character = await roster.playing(seat, who)
    listed = entries.read("equipment", typed, {})
    library = await seat.library()
    added = []
    for entry, bonuses in listed.entries.items():
        name, times = counts.split(entry, typed)
        shelved = same_name(name, library.equipment) or ""
        effect = library.effects.of("equipment", shelved)
        is_armed = effect.has_target and not loot.is_missing(
            character.sheet, character.play_state, name
        )
        if bonuses or library.equipment.get(shelved) or is_armed:
            raise Refusal(f"{quote(name)} {NO_MERE_LOOT}")
        item = Item(name, count * times, listed.descriptions.get(entry, effect.description))
        added.append(await _move(seat, character, "added", item))
        character = added[-1].character
    if not added:
        raise Refusal("Name what to add, such as Torch.")
    return added


@writes
async def use(seat: Seat, who: Who, typed: str, count: int) -> Handled:
    character = await roster.playing(seat, who)
    await battlefield.require_standing(seat, character, "use anything")
    item = _some_of(character, typed, count)
    sheet = character.sheet
    attacks = sheet.attacks(character.play_state) if isinstance(sheet, Fighter) else []
    if any(each.kind == "equipment" and each.name == item.name for each in attacks):
        raise Refusal(f"{quote(item.name)} is used with /attack. To be rid of it, use /item drop.")
    return await _move(seat, character, "used", item)


@writes
async def drop(seat: Seat, who: Who, typed: str, count: int) -> Handled:
    character = await roster.playing(seat, who)
    return await _move(seat, character, "dropped", _some_of(character, typed, count))


@writes
async def give(seat: Seat, who: Who, typed: str, count: int, to: str) -> Handled:
    giver = await roster.playing(seat, who)
    receiver = roster.in_play(await roster.visible(seat, to))
    if receiver.id == giver.id:
        raise Refusal(f"{giver.name} has it already. Name someone else.")
    item = _some_of(giver, typed, count)
    await _move(seat, receiver, "received", item, giver.name)
    return (await _move(seat, giver, "gave", item, receiver.name))._replace(receiver=receiver)


@reads
async def names(seat: Seat, who: Who) -> list[str]:
    return list(_carried(await roster.playing(seat, who)))
