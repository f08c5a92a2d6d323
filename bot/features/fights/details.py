"""What a character's feats, abilities and equipment do, and changing that."""

from typing import NamedTuple

from bot.core import roster
from bot.core.history import Revised
from bot.core.seat import Seat, reads, writes
from bot.db.records import Character
from bot.features.fights.figures import fighter
from bot.features.history import edits
from bot.features.library import entries
from bot.features.requests.kinds import RequestView
from rules.core.sheet import Sheet
from rules.mechanics import loot
from rules.mechanics.attacks import Action
from rules.parsing.effects import TypedEffect


class Details(NamedTuple):
    character: Character
    actions: list[Action]
    may_edit: bool


@reads
async def show(seat: Seat, character_id: int) -> Details:
    character = await roster.visible(seat, character_id)
    may_edit = roster.acts_for(seat, character) and not character.retired
    return Details(character, loot.at_hand(fighter(character), character.play_state), may_edit)


def _action(character: Character, key: int) -> Action:
    actions = fighter(character).actions()
    return actions[entries.place_of(actions, key)]


@reads
async def to_edit(seat: Seat, character_id: int, key: int) -> Action:
    return _action(await roster.playing(seat, character_id), key)


@writes
async def set_effect(
    seat: Seat, character_id: int, key: int, typed: TypedEffect
) -> Revised | RequestView | None:
    """An edit like any other, so the GM has the same say. None if it does that already."""
    character = await roster.playing(seat, character_id)
    action, sheet = _action(character, key), fighter(character)
    if (effect := sheet.read_effect(typed)) == action.effect:
        return None
    proposed = sheet.with_effect(action.kind, action.name, effect)
    assert isinstance(proposed, Sheet)
    return await edits.submit(seat, character, character.sheet, proposed)
